#include "engine/bitmask/bitmask.h"
#include "engine/reference/reference.h"
#include "support/kernel_checks.h"

#include "base/random.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static const Engine *const ENGINE = &bitmask_engine;

Test(bitmask, deep_prefixes_match_the_plain_search) {
  FOR_EACH_KERNEL(kernel) {
    cr_expect(deep_prefixes_agree(kernel, 6));
    for (int n = 12; n <= NQ_MAX_N; n++)
      cr_expect_eq(ENGINE->self_test(n, kernel, 0, 1), NQ_OK, "n = %d", n);
  }
}

Test(bitmask, every_unit_of_every_goal_matches_its_recount) {
  for (Goal goal = GOAL_SOLUTIONS; goal <= GOAL_TREE_LEVELS; goal++) {
    for (int n = 1; n <= 11; n++) {
      Split split = {.task.goal = goal};
      cr_assert_eq(constraints_make(n, NULL, &split.task.board, NULL), NQ_OK);
      cr_assert_eq(split_by(ENGINE, &split), NQ_OK);
      FOR_EACH_KERNEL(kernel) {
        void *workspace = open_on(ENGINE, &split, kernel);
        for (uint64_t unit = 0; unit < split.units; unit++) {
          const Yield yield = count_of(ENGINE, &split, workspace, unit);
          Counts again = {0};
          cr_assert_eq(ENGINE->recount(&split, unit, NULL, &again), NQ_OK);
          cr_expect_arr_eq(&yield.counts, &again, sizeof again, "n = %d, unit %d", n, (int)unit);
        }
        ENGINE->close_workspace(workspace);
      }
      free(split.state);
    }
  }
}

static bool is_legal(const Prefix *prefix, int n) {
  bool legal = true;
  for (int row = 0; row < prefix->rows; row++) {
    legal &= prefix->queens[row] < n;
    for (int above = 0; above < row; above++) {
      const int apart = abs(prefix->queens[row] - prefix->queens[above]);
      legal &= apart != 0 && apart != row - above;
    }
  }
  return legal;
}

static bool comes_before_its_mirror(const Prefix *prefix, int n) {
  const int first = 2 * prefix->queens[0], second = 2 * prefix->queens[1];
  return first < n - 1 || (first == n - 1 && second < n - 1);
}

// Units that are legal, on one side of the mirror, rising and as many as half the prefixes are
// those prefixes, each once. Up to n = 17 it looks at them all, and past that at a sample.
static void expect_prefixes_in_order(const Split *split, uint64_t *seed) {
  const int n = split->task.board.n;
  const bool all = n <= 17;
  int wrong = 0;
  for (uint64_t i = 0; i + 1 < split->units && (all || i < 200); i++) {
    const uint64_t unit = all || i == 0 ? i
                          : i == 1      ? split->units - 2
                                        : random_below(seed, split->units - 1);
    const Prefix pair[2] = {prefix_index_find(split->state, &split->task.board, unit),
                            prefix_index_find(split->state, &split->task.board, unit + 1)};
    for (int j = 0; j < 2; j++)
      wrong += !is_legal(&pair[j], n) || !comes_before_its_mirror(&pair[j], n);
    wrong += memcmp(pair[0].queens, pair[1].queens, NQ_MAX_N) >= 0;
  }
  cr_expect_eq(wrong, 0, "n = %d", n);
}

Test(bitmask, the_units_are_half_the_prefixes_and_neither_too_few_nor_too_many) {
  uint64_t seed = 1874;
  for (int n = 2; n <= NQ_MAX_N; n++) {
    const Split split = split_board(ENGINE, n);
    const int depth = ((const PrefixIndex *)split.state)->depth, none[NQ_MAX_N] = {0};
    uint64_t nodes[NQ_MAX_VALUES] = {0};
    cr_assert_eq(plain_search(&split.task.board, none, 0, depth, NULL, nodes), NQ_OK);
    cr_expect_eq(2 * split.units, nodes[depth], "n = %d", n);
    cr_expect_geq(depth, 2);
    cr_expect_geq(split.units, n >= 17 ? 4096 : 0, "n = %d", n);
    cr_expect_leq(split.units, 1 << 24, "n = %d", n);
    cr_expect_lt(split.shared_bytes + 2 * split.desired_bytes, 4 << 20, "n = %d", n);
    expect_prefixes_in_order(&split, &seed);
    free(split.state);
  }
}

Test(bitmask, a_board_too_small_for_two_rows_is_one_unit) {
  for (int n = 0; n < 2; n++) {
    const Split split = split_board(ENGINE, n);
    cr_expect_eq(split.units, 1);
    cr_expect(recount_of(ENGINE, &split, 0) == 1);
    free(split.state);
  }
}
