// The reference searches as engines. A unit is a square of the first row.
#include "engine/reference/reference.h"

#include <math.h>

static bool supports(const Task *task) {
  return task->goal == GOAL_SOLUTIONS;
}

static nq_status split_task(Split *split) {
  split->units = split->task.board.n > 0 ? (uint64_t)split->task.board.n : 1;
  split->unit_cost = 1e-6 + 0.005 * pow(5.5, split->task.board.n - 12);
  split->neighbours = 1;
  return NQ_OK;
}

static int add_solution(const int *columns, int n, void *counts) {
  (void)columns, (void)n;
  ((Counts *)counts)->value[0]++;
  return 0;
}

static nq_status count_unit(const Split *split, void *workspace, uint64_t unit, const Poll *poll,
                            Yield *yield) {
  (void)workspace;
  if (is_hopeless(&split->task))
    return NQ_OK;
  Constraints board = split->task.board;
  board.allowed[0] &= 1U << unit;
  Visitor visitor = {.on_solution = add_solution, .context = &yield->counts, .poller.poll = poll};
  (split->engine == &backtrack_engine ? backtrack_search : permutation_search)(&board, &visitor);
  yield->nodes = visitor.poller.steps;
  return visitor.poller.stopped ? NQ_CANCELLED : NQ_OK;
}

static nq_status recount_unit(const Split *split, uint64_t unit, const Poll *poll, Counts *counts) {
  const int n = split->task.board.n, column = (int)unit;
  uint64_t nodes[NQ_MAX_VALUES] = {0};
  nq_status status = plain_search(&split->task.board, &column, n > 0, n, poll, nodes);
  counts->value[0] = nodes[n];
  return status;
}

#define REFERENCE_ENGINE(its_name, its_quick_n)                                                    \
  {                                                                                                \
    .name = (its_name), .unit_version = 1, .quick_n = (its_quick_n), .supports = supports,         \
    .split = split_task, .count = count_unit, .recount = recount_unit                              \
  }

const Engine backtrack_engine = REFERENCE_ENGINE("backtrack", 13);
const Engine permutation_engine = REFERENCE_ENGINE("permutation", 12);
