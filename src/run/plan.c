#include "run/plan.h"

#include "base/bits.h"
#include "base/error.h"

#include <stdlib.h>
#include <string.h>

// The least n at which the checkerboard engine beats the bitmask one. Shards made on different
// machines must agree on the engine, so this does not look at the machine.
enum { CHECKERBOARD_FROM = 14, BY_FIRST_COLUMN_FROM = 18 };

// Guessed seconds, below which the sparse engine has nothing to save.
static const double NO_TIME = 5e-6;

// What each name of an engine stands for. The first that supports a task counts it, so the newest
// version of some units comes before those that only old checkpoints need.
enum { MOST_UNDER_A_NAME = 5 };
static const Engine *const engines[][MOST_UNDER_A_NAME + 1] = {
    [NQ_ENGINE_BITMASK] = {&hopeless_engine, &bitmask_engine, &symmetric_engine, &pairing_engine,
                           &torus_engine},
    [NQ_ENGINE_CHECKERBOARD] = {&checkerboard_engine_v3, &checkerboard_engine,
                                &checkerboard_engine_v1, &weighted_row_sets_engine,
                                &row_sets_engine},
    [NQ_ENGINE_BACKTRACK] = {&backtrack_engine},
    [NQ_ENGINE_PERMUTATION] = {&permutation_engine},
    [NQ_ENGINE_SPARSE] = {&sparse_engine},
};

// Version 0 is the newest. NULL if there is none.
static const Engine *engine_for(nq_engine name, int version, const Task *task) {
  const Engine *const *engine = engines[name];
  while (*engine &&
         !((*engine)->supports(task) && (!version || (*engine)->unit_version == version)))
    engine++;
  return *engine;
}

const char *nq_engine_name(nq_engine engine) {
  if ((size_t)engine >= COUNT_OF(engines))
    return NULL;
  return engines[engine][0] ? engines[engine][0]->name : "auto";
}

Task question_task(const Question *question, int part) {
  return task_make(sequence_of(question->sequence)->parts[part].goal, question->board);
}

// The bitmask search grows with the open squares of its first rows, and the row sets shrink with
// each placed queen, whose row has one square. The numbers are fitted to times of both.
static bool row_sets_are_faster(const Task *task) {
  const Constraints *board = &task->board;
  if (task->goal == GOAL_BY_FIRST_COLUMN)
    return board->n >= BY_FIRST_COLUMN_FROM;
  int placed = 0;
  for (int row = 0; row < board->n; row++)
    placed += bit_count(board->allowed[row]) == 1;
  int rows = 0, squares = 0;
  for (int row = 0; rows < (board->n - placed) / 2; row++) {
    const int open = bit_count(board->allowed[row]);
    rows += open != 1;
    squares += open != 1 ? open : 0;
  }
  return rows > 0 && 10 * squares >= (156 - 3 * placed) * rows;
}

// Without an engine's name, a version of the units means one of bitmask's wherever bitmask has it
// and is not the slower by far. So a campaign that began in an earlier release goes on alike.
static nq_engine engine_for_open_boards(const Question *question) {
  const Task task = question_task(question, 0);
  const int version = question->unit_versions[0];
  if (!engine_for(NQ_ENGINE_CHECKERBOARD, 0, &task) || is_hopeless(&task))
    return NQ_ENGINE_BITMASK;
  const bool is_faster = is_plain_count(&task) ? task.board.n >= CHECKERBOARD_FROM
                                               : !version && row_sets_are_faster(&task);
  return is_faster || version > bitmask_engine.unit_version ? NQ_ENGINE_CHECKERBOARD
                                                            : NQ_ENGINE_BITMASK;
}

// A guess that fails for lack of memory is 0, and the count then meets the same lack.
static double seconds_on(Question question, nq_engine engine) {
  double seconds = 0;
  question.engine = engine;
  guess_seconds(&question, &seconds, NULL);
  return seconds;
}

nq_engine chosen_engine(const Question *question) {
  if (question->engine != NQ_ENGINE_AUTO)
    return question->engine;
  const nq_engine usual = engine_for_open_boards(question);
  if (!question->board.restricted || question->unit_versions[0] != 0)
    return usual;
  const double seconds = seconds_on(*question, usual);
  const bool sparse_is_faster =
      seconds > NO_TIME && seconds_on(*question, NQ_ENGINE_SPARSE) < seconds;
  return sparse_is_faster ? NQ_ENGINE_SPARSE : usual;
}

// The choice of engine is about the first part, which is the dearest. NULL if it cannot count that.
static const Engine *engine_in_version(const Question *question, int part, int version) {
  const nq_engine chosen = chosen_engine(question);
  const Task task = question_task(question, part);
  const bool is_left = part > 0 && !engine_for(chosen, 0, &task);
  return engine_for(is_left ? NQ_ENGINE_BITMASK : chosen, version, &task);
}

const Engine *question_engine(const Question *question, int part) {
  return engine_in_version(question, part, 0);
}

// The part's engine in the version asked for. If there is none, says why and returns NULL.
static const Engine *find_engine(const Question *question, int part, nq_error *error) {
  const Engine *newest = question_engine(question, part);
  const Task task = question_task(question, part);
  const char *what = question->board.restricted ? "a board with placed queens or blocked squares"
                                                : nq_sequence_name(question->sequence);
  if (!newest) {
    if (question->engine == NQ_ENGINE_CHECKERBOARD &&
        (task.board.restricted || task.goal == GOAL_BY_FIRST_COLUMN))
      describe(error, "the checkerboard engine counts %s only up to n = %d: use auto or bitmask",
               what, row_sets_engine.largest_n);
    else
      describe(error, "the %s engine cannot count %s: use auto or bitmask",
               nq_engine_name(question->engine), what);
    return NULL;
  }
  const Engine *engine = engine_in_version(question, part, question->unit_versions[part]);
  if (!engine)
    describe(error, "there is no version %d of the %s units: the newest is %d",
             question->unit_versions[part], newest->name, newest->unit_version);
  return engine;
}

static nq_status refuse_size(int n, const Sequence *sequence, nq_error *error) {
  return fail(error, NQ_INVALID, "bad size %d: it must be from 0 to %d for %s", n,
              sequence->largest_n, sequence->name);
}

nq_status question_check(const Question *question, nq_error *error) {
  const Sequence *sequence = sequence_of(question->sequence);
  if (!sequence)
    return fail(error, NQ_INVALID, "unknown sequence %d", (int)question->sequence);
  if (!nq_engine_name(question->engine))
    return fail(error, NQ_INVALID, "unknown engine %d", (int)question->engine);
  if (question->board.n > sequence->largest_n)
    return refuse_size(question->board.n, sequence, error);
  if (question->board.n < sequence->offset)
    return fail(error, NQ_INVALID, "%s has no term for n = %d: it starts at n = %d", sequence->name,
                question->board.n, sequence->offset);
  if (question->board.restricted && question->sequence != NQ_SEQUENCE_ALL)
    return fail(error, NQ_INVALID, "%s cannot take placed queens or blocked squares: only %s can",
                sequence->name, nq_sequence_name(NQ_SEQUENCE_ALL));
  for (int i = 0; i < sequence->part_count; i++)
    if (!find_engine(question, i, error))
      return NQ_INVALID;
  return NQ_OK;
}

nq_status question_make(const nq_options *options, Question *question, nq_error *error) {
  *question = (Question){.sequence = options->sequence,
                         .engine = options->engine,
                         .unit_versions = {options->unit_version}};
  const Sequence *sequence = sequence_of(options->sequence);
  if (sequence && (options->n < 0 || options->n > sequence->largest_n))
    return refuse_size(options->n, sequence, error);
  nq_status status = constraints_make_wide(options->n, options->board, &question->board, error);
  return status ? status : question_check(question, error);
}

nq_status plan_make(const Question *question, Plan *plan, nq_error *error) {
  *plan = (Plan){.question = *question};
  nq_status status = question_check(question, error);
  if (status)
    return status;
  plan->question.engine = chosen_engine(question);
  const Sequence *sequence = sequence_of(question->sequence);
  for (int i = 0; i < sequence->part_count; i++) {
    const Task task = question_task(question, i);
    const Engine *engine = find_engine(question, i, error);
    if (!engine)
      return NQ_INVALID;
    Section *section = &plan->sections[plan->section_count++];
    *section = (Section){.engine = engine,
                         .split.task = task,
                         .first_unit = plan->units,
                         .first_total = i,
                         .width = goal_width(task.goal, task.board.n)};
    plan->question.unit_versions[i] = engine->unit_version;
    if (split_by(engine, &section->split) != NQ_OK)
      return out_of_memory(error);
    plan->units += section->split.units;
  }
  for (uint64_t unit = 0; unit < plan->units;) {
    Stratum stratum = plan_stratum(plan, unit);
    INVARIANT(stratum.end > unit && stratum.end <= plan->units && stratum.unit_cost > 0);
    plan->cost += stratum.unit_cost * (double)(stratum.end - unit);
    unit = stratum.end;
  }
  return NQ_OK;
}

void plan_release(Plan *plan) {
  while (plan->section_count > 0)
    free(plan->sections[--plan->section_count].split.state);
}

nq_status guess_seconds(const Question *question, double *seconds, nq_error *error) {
  const Engine *engine = question_check(question, NULL) ? NULL : question_engine(question, 0);
  if (engine && engine->quick_cost) {
    const Task task = question_task(question, 0);
    *seconds = engine->quick_cost(&task.board);
    return NQ_OK;
  }
  Plan plan;
  const nq_status status = plan_make(question, &plan, error);
  *seconds = plan.cost;
  plan_release(&plan);
  return status;
}

const Section *plan_section(const Plan *plan, uint64_t unit) {
  INVARIANT(unit < plan->units);
  const Section *section = plan->sections;
  while (unit >= section->first_unit + section->split.units)
    section++;
  return section;
}

Stratum plan_stratum(const Plan *plan, uint64_t unit) {
  const Section *section = plan_section(plan, unit);
  const Split *split = &section->split;
  Stratum stratum = section->engine->stratum
                        ? section->engine->stratum(split, unit - section->first_unit)
                        : (Stratum){split->units, split->unit_cost};
  stratum.end += section->first_unit;
  return stratum;
}

nq_kernel plan_kernel(const Plan *plan, nq_kernel chosen) {
  return plan->sections[0].engine->has_vectors ? chosen : NQ_KERNEL_SCALAR;
}
