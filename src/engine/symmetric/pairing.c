// The engine of quarter turns on large boards. A unit is a choice of the first few pairs, in
// lexicographic order, and pairing.h says what a pair is.
#include "engine/symmetric/pairing.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>

// These two fix the units, and so belong to the checkpoint format.
enum { MOST_UNIT_PAIRS = 3, FEWEST_PAIRS_LEFT = 8 };

typedef struct {
  Pairing pairing;
  uint8_t lesser[MOST_UNIT_PAIRS], greater[MOST_UNIT_PAIRS];
} Opening;

typedef struct {
  int gap, pairs, unit_pairs;
  Opening openings[];
} Openings;

typedef struct {
  PairingStack stacks[MOST_PAIRS];
  const PairingKernel *kernel;
} Workspace;

static bool supports(const Task *task) {
  return task->goal == GOAL_QUARTER_TURN && !task->board.restricted && task->board.n >= 4;
}

static void list_openings(Openings *list, Opening opening, int depth, uint64_t *count) {
  if (depth == list->unit_pairs) {
    list->openings[(*count)++] = opening;
    return;
  }
  const Pairing before = opening.pairing;
  const int lesser = lowest_index(before.single);
  for (uint32_t open = pairing_partners(before, list->gap); open; open &= open - 1) {
    const int greater = lowest_index(open);
    opening.lesser[depth] = (uint8_t)lesser;
    opening.greater[depth] = (uint8_t)greater;
    opening.pairing = pairing_after(before, list->gap, greater);
    list_openings(list, opening, depth + 1, count);
  }
}

static nq_status split_task(Split *split) {
  const int n = split->task.board.n;
  const Openings shape = {.gap = 1 + n % 2,
                          .pairs = n / 4,
                          .unit_pairs =
                              GREATER(0, LESSER(MOST_UNIT_PAIRS, n / 4 - FEWEST_PAIRS_LEFT))};
  size_t room = 1;
  for (int i = 0; i < shape.unit_pairs; i++)
    room *= (size_t)(n / 2 - 2 * i - 1);
  split->shared_bytes = sizeof shape + room * sizeof(Opening);
  Openings *list = split->state = malloc(split->shared_bytes);
  if (!list)
    return NQ_NO_MEMORY;
  *list = shape;
  split->neighbours = 4;
  split->least_bytes = split->desired_bytes = sizeof(Workspace);
  if (n / 2 % 2 == 0) // or else a number is left over, and there are no units
    list_openings(list, (Opening){.pairing.single = low_bits(n / 2)}, 0, &split->units);
  INVARIANT(split->units <= room);
  split->unit_cost = 1e-6 + 2 * pow(1.85, n - 53) / (double)GREATER(split->units, 1);
  return NQ_OK;
}

static void *open_workspace(const Split *split, const Tuning *tuning) {
  (void)split;
  Workspace *workspace = allocate_zeroed_lines(sizeof *workspace);
  if (workspace)
    workspace->kernel = SIMD_PICK(pairing_kernel, tuning->kernel);
  return workspace;
}

static nq_status count_unit(const Split *split, void *opaque, uint64_t unit, const Poll *poll,
                            Yield *yield) {
  Workspace *workspace = opaque;
  const Openings *list = split->state;
  const nq_status status = workspace->kernel->search(workspace->stacks, list->gap,
                                                     list->openings[unit].pairing, poll, yield);
  yield->counts.value[0] <<= list->pairs;
  return status;
}

// It places real queens, so it also checks that pairs are what pairing.h says.
static nq_status recount_unit(const Split *split, uint64_t unit, const Poll *poll, Counts *counts) {
  const Openings *list = split->state;
  const Opening *opening = &list->openings[unit];
  const int innermost = split->task.board.n / 2 - 1;
  nq_square given[MOST_UNIT_PAIRS] = {{0}};
  for (int i = 0; i < list->unit_pairs; i++)
    given[i] = (nq_square){innermost - opening->lesser[i], innermost - opening->greater[i]};
  uint64_t solutions = 0;
  const nq_status status =
      symmetric_recount(&split->task, given, list->unit_pairs, LEFT_HALF, poll, &solutions);
  counts->value[0] = (uint128)solutions << list->pairs;
  return status;
}

const Engine pairing_engine = {
    .name = "pairing",
    .unit_version = 1,
    .has_vectors = true,
    .has_brief_units = true,
    .self_test_sizes = {44, 45},
    .supports = supports,
    .split = split_task,
    .open_workspace = open_workspace,
    .close_workspace = free,
    .count = count_unit,
    .recount = recount_unit,
};
