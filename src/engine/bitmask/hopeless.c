// Version 2 of the bitmask engine's units, for boards that plainly have no solution. It has none.
#include "engine/completion/completion.h"

bool is_hopeless(const Task *task) {
  if (task->goal != GOAL_SOLUTIONS || !task->board.restricted)
    return false;
  uint64_t open[NQ_MAX_N] = {0};
  for (int row = 0; row < task->board.n; row++)
    open[row] = task->board.allowed[row];
  return plainly_unsolvable(task->board.n, open);
}

static nq_status split_into_nothing(Split *split) {
  split->units = 0;
  return NQ_OK;
}

const Engine hopeless_engine = {
    .name = "bitmask",
    .unit_version = 2,
    .has_brief_units = true,
    .supports = is_hopeless,
    .split = split_into_nothing,
};
