#include "support/sequence_checks.h"

#include "base/random.h"
#include "engine/bitmask/bitmask.h"
#include "engine/reference/reference.h"
#include "engine/symmetric/pairing.h"
#include "engine/torus/classes.h"

#include <stdlib.h>

static Task empty_task(Goal goal, int n) {
  Constraints board;
  if (constraints_make_wide(n, NULL, &board, NULL) != NQ_OK)
    abort();
  return task_make(goal, board);
}

Split split_goal(const Engine *engine, Goal goal, int n) {
  Split split = {.task = empty_task(goal, n)};
  if (!engine->supports(&split.task) || split_by(engine, &split) != NQ_OK)
    abort();
  return split;
}

uint128 total_on(const Engine *engine, Goal goal, int n, nq_kernel kernel) {
  const Split split = split_goal(engine, goal, n);
  void *workspace = engine->open_workspace ? open_on(engine, &split, kernel) : NULL;
  uint128 total = 0;
  for (uint64_t unit = 0; unit < split.units; unit++)
    total += count_of(engine, &split, workspace, unit).counts.value[0];
  if (workspace)
    engine->close_workspace(workspace);
  free(split.state);
  return total;
}

static bool terms_agree(const Engine *engine, Goal goal, nq_kernel kernel, int first,
                        const uint64_t *terms, int count) {
  bool agreed = true;
  for (int n = first; n < first + count; n++)
    agreed &= confirm(total_on(engine, goal, n, kernel) == terms[n - first],
                      "%s on %s is wrong at n = %d", engine->name, nq_kernel_name(kernel), n);
  return agreed;
}

static int random_member(uint64_t *seed, uint32_t set) {
  for (uint64_t skip = random_below(seed, (uint64_t)bit_count(set)); skip; skip--)
    set &= set - 1;
  return lowest_index(set);
}

static bool deep_superqueens_agree(nq_kernel kernel, int n, uint64_t *seed) {
  static RowStates states[NQ_MAX_N + 1];
  const Constraints board = empty_task(GOAL_SUPERQUEENS, n).board;
  bool agreed = true;
  for (uint64_t solutions = 0; solutions < 5 && agreed;) {
    Prefix prefix = prefix_empty(n);
    int columns[NQ_MAX_N] = {0};
    for (uint32_t open; prefix.rows < n - 14 && (open = prefix_open(&prefix, &board, 0));) {
      const int column = columns[prefix.rows] = random_member(seed, open);
      prefix = prefix_extend(prefix, &board, 1U << column);
    }
    uint64_t plain[NQ_MAX_VALUES] = {0}, found[NQ_MAX_VALUES];
    agreed =
        !plain_search(&board, columns, prefix.rows, n, NULL, plain) &&
        !SIMD_PICK(bitmask_kernel, kernel)->search(states, &board, &prefix, true, NULL, found) &&
        found[n] == plain[n];
    solutions += plain[n];
  }
  return confirm(agreed, "superqueens on %s differ deep in n = %d", nq_kernel_name(kernel), n);
}

bool superqueens_agree(nq_kernel kernel) {
  static const uint64_t A051223[] = {1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 156, 1876, 5180};
  uint64_t seed = 1999;
  bool agreed = terms_agree(&bitmask_engine, GOAL_SUPERQUEENS, kernel, 1, A051223, 14);
  for (int n = 20; n <= NQ_MAX_N; n += 3)
    agreed &= deep_superqueens_agree(kernel, n, &seed);
  return agreed;
}

// The queens on (r, 2r) are the least of all solutions, and have the very first start.
static bool deep_torus_agrees(nq_kernel kernel, int n) {
  static Bars bars;
  static Symmetries symmetries;
  bars_clear(&bars, n);
  symmetries_make(&symmetries, n);
  Constraints board = empty_task(GOAL_TORUS, n).board;
  int columns[NQ_MAX_N];
  const int given = n - 19;
  for (int row = 0; row < given; row++) {
    columns[row] = 2 * row;
    board.allowed[row] = 1U << columns[row];
  }
  Yield yield = {0};
  Weighing plain = {&symmetries, 0};
  const bool ran =
      !plain_visit(&board, columns, given, NULL, weigh_class, &plain) &&
      !SIMD_PICK(torus_kernel, kernel)->search(&board, &symmetries, &bars, NULL, &yield);
  return confirm(ran && plain.sum > 0 && plain.sum == yield.counts.value[0],
                 "the torus on %s differs deep in n = %d", nq_kernel_name(kernel), n);
}

bool torus_agrees(nq_kernel kernel) {
  static const uint64_t A051906[] = {1,  0, 0,    0, 10, 0, 28,     0, 0,     0,
                                     88, 0, 4524, 0, 0,  0, 140692, 0, 820496};
  return terms_agree(&torus_engine, GOAL_TORUS, kernel, 1, A051906, 19) &&
         deep_torus_agrees(kernel, 29) && deep_torus_agrees(kernel, 31);
}

static bool deep_pairings_agree(nq_kernel kernel, int n, uint64_t *seed) {
  static PairingStack stacks[MOST_PAIRS];
  const Task task = empty_task(GOAL_QUARTER_TURN, n);
  const int gap = 1 + n % 2, innermost = n / 2 - 1;
  bool agreed = true;
  for (uint64_t solutions = 0; solutions < 50 && agreed;) {
    Pairing pairing = {.single = low_bits(n / 2)};
    nq_square given[MOST_PAIRS];
    int pairs = 0;
    for (uint32_t open; pairs < n / 4 - 9 && (open = pairing_partners(pairing, gap)); pairs++) {
      const int lesser = lowest_index(pairing.single), greater = random_member(seed, open);
      given[pairs] = (nq_square){innermost - lesser, innermost - greater};
      pairing = pairing_after(pairing, gap, greater);
    }
    Yield yield = {0};
    uint64_t plain = 0;
    agreed = !symmetric_recount(&task, given, pairs, LEFT_HALF, NULL, &plain) &&
             !SIMD_PICK(pairing_kernel, kernel)->search(stacks, gap, pairing, NULL, &yield) &&
             yield.counts.value[0] == plain;
    solutions += plain;
  }
  return confirm(agreed, "pairings on %s differ deep in n = %d", nq_kernel_name(kernel), n);
}

bool quarter_turns_agree(nq_kernel kernel) {
  static const uint64_t A033148[] = {667904, 0, 0, 5845504, 8650752, 0, 0, 77184000, 101492736};
  uint64_t seed = 1901;
  return terms_agree(&pairing_engine, GOAL_QUARTER_TURN, kernel, 33, A033148, 9) &&
         deep_pairings_agree(kernel, 60, &seed) && deep_pairings_agree(kernel, 61, &seed) &&
         deep_pairings_agree(kernel, 64, &seed);
}
