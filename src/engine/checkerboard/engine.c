// The checkerboard engine. Queens on black squares never share a diagonal with queens on white
// ones, so each colour is counted alone, by its rows and columns, and the counts are multiplied.
//
//   dense/     counts one colour for every pair of column sets, or of a row set and a column set
//   row_sets/  is the whole method at its simplest, for boards with queens or blocked squares
//   units/     says what a unit of an empty board is, version by version
//   laps/      counts such a unit of a class whose colours have about as many queens
//   rings/     counts one of a lopsided class
//   recount/   counts each kind again, plainly
//   trials/    runs each kernel alone beside plain code, in the self-test and the tests
//   known/     has subtotals from those recounts, for the self-test and the tests
#include "engine/checkerboard/costs.h"
#include "engine/checkerboard/recount/recount.h"
#include "engine/checkerboard/trials/trials.h"

static nq_status split_task(Split *split) {
  UnitIndex *index =
      unit_index_make(split->task.board.n, split->engine->unit_version, class_plan_make);
  if (!index)
    return NQ_NO_MEMORY;
  guess_unit_costs(index);
  split->state = index;
  split->units = index->units;
  split->neighbours = UINT16_MAX;
  split->shared_bytes = index->bytes;
  for (int i = 0; i < index->class_count; i++) {
    const ClassPlan *plan = &index->classes[i].plan;
    const size_t least = workspace_bytes(plan, false), keeping = workspace_bytes(plan, true);
    split->least_bytes = GREATER(split->least_bytes, least);
    split->desired_bytes =
        GREATER(split->desired_bytes, keeping <= MOST_KEPT_BYTES ? keeping : least);
  }
  return NQ_OK;
}

static bool supports_version_3(const Task *task) {
  return is_plain_count(task) && has_version_3(task->board.n);
}

static Stratum stratum_of(const Split *split, uint64_t unit) {
  const Family *family = family_of(split->state, unit);
  return (Stratum){family_end(split->state, family), (double)family->unit_cost};
}

static const ClassPlan *plan_of(const Split *split, uint64_t unit) {
  return family_plan(split->state, family_of(split->state, unit));
}

static double setup_cost_of(const Split *split, uint64_t unit) {
  return setup_cost(plan_of(split, unit));
}

static int class_of(const Split *split, uint64_t unit) {
  return plan_of(split, unit)->kind.heavy;
}

static void *open_workspace(const Split *split, const Tuning *tuning) {
  (void)split;
  return workspace_open(tuning);
}

static nq_status count_unit(const Split *split, void *workspace, uint64_t unit, const Poll *poll,
                            Yield *yield) {
  return workspace_count(workspace, unit_of(split->state, unit), poll, yield);
}

static nq_status recount_unit(const Split *split, uint64_t unit, const Poll *poll, Counts *counts) {
  return unit_recount(unit_of(split->state, unit), poll, &counts->value[0]);
}

// A term that the kernel takes seconds for would take a plain search hours, so its tile of the even
// columns is dealt into so many finer ones.
static uint32_t finer_tiles(const Split *split, uint64_t number) {
  return 1 + (uint32_t)(family_of(split->state, number)->unit_cost / 10);
}

// A piece is a term of a lap in one of those tiles, or a cut of the rows with a cut of the columns.
static int recount_pieces(const Split *split, uint64_t number) {
  const Unit unit = unit_of(split->state, number);
  return unit.plan->by_rings ? unit.rings.arcs[ROWS].length * unit.rings.arcs[COLUMNS].length
                             : unit.lap.lap.term_count * (int)finer_tiles(split, number);
}

static nq_status recount_piece(const Split *split, uint64_t number, int piece, const Poll *poll,
                               Counts *counts) {
  Unit unit = unit_of(split->state, number);
  ClassPlan finer = *unit.plan;
  if (!finer.by_rings) {
    const Lap whole = unit.lap.lap;
    unit.lap.lap = (Lap){whole.weight, 1, {whole.terms[piece % whole.term_count]}};
    unit.lap.tile[EVEN] += finer.tiles[EVEN] * (uint32_t)(piece / whole.term_count);
    finer.tiles[EVEN] *= finer_tiles(split, number);
    unit.lap.plan = &finer;
  }
  for (int direction = ROWS; direction <= COLUMNS && unit.plan->by_rings; direction++) {
    Arc *arc = &unit.rings.arcs[direction];
    for (int cut = 0; cut < piece % arc->length; cut++)
      arc->first = cut_next(&unit.rings.axes[direction], arc->first);
    piece /= arc->length;
    arc->length = 1;
  }
  return unit_recount(unit, poll, &counts->value[0]);
}

static nq_status time_sample(const Split *split, void *workspace, uint64_t unit, uint64_t seed,
                             const Poll *poll, double *seconds) {
  Account accounts[2];
  const nq_status status = workspace_sample(
      workspace, split->state, unit, sample_seconds(plan_of(split, unit)), seed, poll, accounts);
  *seconds = account_seconds(&accounts[HEAVY]) + account_seconds(&accounts[LIGHT]);
  return status;
}

#define CHECKERBOARD_ENGINE(version, supported)                                                    \
  {                                                                                                \
    .name = "checkerboard", .unit_version = (version), .has_vectors = true,                        \
    .self_test = checkerboard_self_test, .quick_n = 18, .supports = (supported),                   \
    .split = split_task, .stratum = stratum_of, .class_of = class_of, .setup_cost = setup_cost_of, \
    .open_workspace = open_workspace, .close_workspace = workspace_close, .count = count_unit,     \
    .recount = recount_unit, .recount_pieces = recount_pieces, .recount_piece = recount_piece,     \
    .time_sample = time_sample                                                                     \
  }

const Engine checkerboard_engine = CHECKERBOARD_ENGINE(2, is_plain_count);
const Engine checkerboard_engine_v1 = CHECKERBOARD_ENGINE(1, is_plain_count);
const Engine checkerboard_engine_v3 = CHECKERBOARD_ENGINE(3, supports_version_3);
