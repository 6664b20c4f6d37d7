// The reference searches as engines. A unit is a square of the first row.
#include "engine/plain_search.h"
#include "engine/reference/reference.h"

#include <math.h>

static bool supports(const Task *task) {
  return task->goal == GOAL_SOLUTIONS;
}

static nq_status split_task(Split *split) {
  split->units = split->task.board.n > 0 ? (uint64_t)split->task.board.n : 1;
  split->neighbours = 1;
  return NQ_OK;
}

static Stratum stratum_of(const Split *split, uint64_t unit) {
  (void)unit;
  return (Stratum){split->units, 1e-6 + 0.005 * pow(5.5, split->task.board.n - 12)};
}

static int add_solution(const nq_step *step, void *counts) {
  (void)step;
  ((Counts *)counts)->value[0]++;
  return 0;
}

static nq_status count_with(bool (*search)(const Constraints *, Visitor *), const Split *split,
                            uint64_t unit, const Poll *poll, Yield *yield) {
  if (is_hopeless(&split->task))
    return NQ_OK;
  Constraints board = split->task.board;
  board.allowed[0] &= 1U << unit;
  Visitor visitor = {.on_step = add_solution, .context = &yield->counts, .poll = poll};
  bool finished = search(&board, &visitor);
  yield->nodes = visitor.placed;
  return finished ? NQ_OK : NQ_CANCELLED;
}

static nq_status count_backtrack(const Split *split, void *workspace, uint64_t unit,
                                 const Poll *poll, Yield *yield) {
  (void)workspace;
  return count_with(backtrack_search, split, unit, poll, yield);
}

static nq_status count_permutation(const Split *split, void *workspace, uint64_t unit,
                                   const Poll *poll, Yield *yield) {
  (void)workspace;
  return count_with(permutation_search, split, unit, poll, yield);
}

static nq_status recount_unit(const Split *split, uint64_t unit, const Poll *poll, Counts *counts) {
  const int n = split->task.board.n, column = (int)unit;
  uint64_t nodes[NQ_MAX_VALUES] = {0};
  nq_status status = plain_search(&split->task.board, &column, n > 0, n, poll, nodes);
  counts->value[0] = nodes[n];
  return status;
}

const Engine backtrack_engine = {.name = "backtrack",
                                 .quick_n = 13,
                                 .supports = supports,
                                 .unit_version = 1,
                                 .split = split_task,
                                 .stratum = stratum_of,
                                 .count = count_backtrack,
                                 .recount = recount_unit};

const Engine permutation_engine = {.name = "permutation",
                                   .quick_n = 12,
                                   .supports = supports,
                                   .unit_version = 1,
                                   .split = split_task,
                                   .stratum = stratum_of,
                                   .count = count_permutation,
                                   .recount = recount_unit};
