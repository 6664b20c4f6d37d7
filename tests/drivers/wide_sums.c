// The sums that engines make of their kernels' counts, which pass 32 bits only in units that take
// minutes. tests/engines.mk has the linker put kernels here that find a great many at once.
#include "engine/bitmask/bitmask.h"
#include "engine/symmetric/pairing.h"
#include "support/sequence_checks.h"

#include <stdlib.h>

static uint64_t each_call;
static uint128 found;

static nq_status fill_every_level(RowStates *rows, const Constraints *board, const Prefix *prefix,
                                  bool prune, const Poll *poll, uint64_t nodes[NQ_MAX_VALUES]) {
  (void)rows, (void)prune, (void)poll;
  for (int level = 0; level <= board->n; level++)
    nodes[level] = level < prefix->rows ? 0 : each_call;
  found += each_call;
  return NQ_OK;
}

static nq_status finish_many(PairingStack *stacks, int gap, Pairing start, const Poll *poll,
                             Yield *yield) {
  (void)stacks, (void)gap, (void)start, (void)poll;
  yield->counts.value[0] += each_call;
  found += each_call;
  return NQ_OK;
}

const BitmaskKernel __wrap_bitmask_kernel_scalar = {fill_every_level};
const PairingKernel __wrap_pairing_kernel_scalar = {finish_many};

// Unit 0 must have what the kernel found, times its weight, in the given count.
static bool adds_up(const Engine *engine, Goal goal, int n, int value, unsigned weight) {
  const Split split = split_goal(engine, goal, n);
  void *workspace = open_on(engine, &split, NQ_KERNEL_SCALAR);
  found = 0;
  const Yield yield = count_of(engine, &split, workspace, 0);
  engine->close_workspace(workspace);
  free(split.state);
  return confirm(found > 0 && yield.counts.value[value] == found * weight,
                 "%s miscounts goal %d of n = %d", engine->name, (int)goal, n);
}

static bool bitmask_adds_up(int n) {
  return adds_up(&bitmask_engine, GOAL_SOLUTIONS, n, 0, 2) &&
         adds_up(&bitmask_engine, GOAL_BY_FIRST_COLUMN, n, 0, 1) &&
         adds_up(&bitmask_engine, GOAL_BY_FIRST_COLUMN, n, n - 1, 1) &&
         adds_up(&bitmask_engine, GOAL_TREE_LEVELS, n, n, 2);
}

int main(void) {
  each_call = UINT64_MAX;
  bool passed =
      bitmask_adds_up(16) && adds_up(&pairing_engine, GOAL_QUARTER_TURN, 64, 0, 1U << 64 / 4);
  each_call >>= 12; // a unit of this board calls the kernel hundreds of times
  passed &= bitmask_adds_up(25);
  puts(passed ? "passed" : "FAILED");
  return !passed;
}
