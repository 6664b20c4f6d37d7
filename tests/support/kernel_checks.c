#include "support/kernel_checks.h"

#include "engine/bitmask/bitmask.h"
#include "engine/checkerboard/trials/trials.h"
#include "engine/reference/reference.h"
#include "support/known.h"
#include "support/plans.h"
#include "support/random_solution.h"

#include <inttypes.h>
#include <string.h>

static const Engine *const CHECKERBOARD = &checkerboard_engine;

bool totals_are_published(const Engine *engine, nq_kernel kernel, int last) {
  bool agreed = true;
  for (int n = 0; n <= last; n++) {
    const Split split = split_board(engine, n);
    void *workspace = open_on(engine, &split, kernel);
    uint128 total = 0;
    for (uint64_t unit = 0; unit < split.units; unit++)
      total += count_of(engine, &split, workspace, unit).counts.value[0];
    agreed &= confirm(total == KNOWN_TOTALS[n], "%s on %s gives %" PRIu64 " for n = %d",
                      engine->name, nq_kernel_name(kernel), (uint64_t)total, n);
    engine->close_workspace(workspace);
    free(split.state);
  }
  return agreed;
}

// ---- The bitmask kernel

static bool prefix_agrees(nq_kernel kernel, const Constraints *board, const int *columns,
                          int rows) {
  static RowStates states[NQ_MAX_N + 1];
  Prefix prefix = prefix_empty(board->n);
  for (int row = 0; row < rows; row++)
    prefix = prefix_extend(prefix, board, 1U << columns[row]);
  uint64_t plain[NQ_MAX_VALUES] = {0}, whole[NQ_MAX_VALUES];
  uint64_t pruned[NQ_MAX_VALUES], scalar[NQ_MAX_VALUES];
  const BitmaskKernel *tested = SIMD_PICK(bitmask_kernel, kernel);
  const bool ran = !plain_search(board, columns, rows, board->n, NULL, plain) &&
                   !tested->search(states, board, &prefix, false, NULL, whole) &&
                   !tested->search(states, board, &prefix, true, NULL, pruned) &&
                   !bitmask_kernel_scalar.search(states, board, &prefix, true, NULL, scalar);
  return confirm(
      ran && plain[board->n] > 0 && pruned[board->n] == plain[board->n] &&
          memcmp(whole, plain, sizeof plain) == 0 && memcmp(pruned, scalar, sizeof scalar) == 0,
      "bitmask on %s differs below %d rows of %s board of n = %d", nq_kernel_name(kernel), rows,
      board->restricted ? "a blocked" : "an empty", board->n);
}

bool deep_prefixes_agree(nq_kernel kernel, int trials_a_size) {
  uint64_t seed = 1848;
  bool agreed = true;
  for (int n = 4; n <= NQ_MAX_N; n++) {
    for (int trial = 0; trial < trials_a_size; trial++) {
      int columns[NQ_MAX_N]; // the prefix comes from a solution, so there is one to find
      random_solution(&seed, n, columns);
      nq_board squares = {0};
      for (int row = 0; trial % 2 && row < n; row++)
        squares.blocked[row] = 1U << random_below(&seed, (uint64_t)n) & ~(1U << columns[row]);
      Constraints board;
      const int most_left = LESSER(n, 9 + n / 5); // enough to fill the lanes and the stacks
      const int left = trial < 2 ? most_left : (int)random_below(&seed, (uint64_t)most_left);
      agreed &= constraints_make(n, &squares, &board, NULL) == NQ_OK &&
                prefix_agrees(kernel, &board, columns, n - left);
    }
  }
  return agreed;
}

// ---- The checkerboard kernels

static Yield count_afresh(const Split *split, nq_kernel kernel, uint64_t unit) {
  void *workspace = open_on(CHECKERBOARD, split, kernel);
  const Yield yield = count_of(CHECKERBOARD, split, workspace, unit);
  CHECKERBOARD->close_workspace(workspace);
  return yield;
}

static bool yield_is(const Split *split, nq_kernel kernel, uint64_t unit, Yield yield,
                     uint128 wanted) {
  const uint128 found = yield.counts.value[0];
  return confirm(found == wanted, "n = %d, unit %" PRIu64 " is %" PRIu64 " on %s, not %" PRIu64,
                 split->task.board.n, unit, (uint64_t)found, nq_kernel_name(kernel),
                 (uint64_t)wanted);
}

bool sampled_units_agree(const Split *split, Sample sample) {
  const UnitIndex *index = split->state;
  const int n = split->task.board.n;
  uint64_t seed = (uint64_t)n;
  bool agreed = true, any = false;
  for (int i = 0; i < index->class_count * sample.units_a_class; i++) {
    const uint64_t unit = random_unit(index, i % index->class_count, sample.dearest, &seed);
    const uint128 wanted = recount_of(CHECKERBOARD, split, unit);
    any |= wanted > 0;
    FOR_EACH_KERNEL(kernel) {
      agreed &= yield_is(split, kernel, unit, count_afresh(split, kernel, unit), wanted);
    }
  }
  return agreed && confirm(any, "every sampled unit of n = %d is zero", n);
}

bool known_answers_hold(nq_kernel kernel, int first, int last) {
  bool held = true, any = false;
  for (const KnownAnswer *known = KNOWN_ANSWERS; known < KNOWN_ANSWERS + KNOWN_ANSWER_COUNT;
       known++) {
    if (known->is_long || known->plan.kind.n < first || known->plan.kind.n > last)
      continue;
    any = true;
    held &= confirm(known->subtotal > 0 && known_answer_try(known, kernel) == NQ_OK,
                    "line %d of answers.def fails on %s", known->line, nq_kernel_name(kernel));
  }
  return held && confirm(any, "no answers are known from n = %d to %d", first, last);
}

bool all_units_agree(const Split *split) {
  void *workspaces[NQ_KERNEL_NEON + 1] = {0};
  FOR_EACH_KERNEL(kernel) {
    workspaces[kernel] = open_on(CHECKERBOARD, split, kernel);
  }
  bool agreed = true;
  for (uint64_t unit = 0; unit < split->units; unit++) {
    const uint128 wanted = recount_of(CHECKERBOARD, split, unit);
    FOR_EACH_KERNEL(kernel) {
      agreed &= yield_is(split, kernel, unit,
                         count_of(CHECKERBOARD, split, workspaces[kernel], unit), wanted);
    }
  }
  FOR_EACH_KERNEL(kernel) {
    CHECKERBOARD->close_workspace(workspaces[kernel]);
  }
  return agreed;
}
