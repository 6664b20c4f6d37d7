#include "support/sequence_checks.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static void expect_units(Goal goal, int n, uint64_t published) {
  Split split = {.task.goal = goal};
  cr_assert_eq(constraints_make(n, NULL, &split.task.board, NULL), NQ_OK);
  cr_assert_eq(split_by(&symmetric_engine, &split), NQ_OK);
  cr_expect_gt(split.units, 1);
  uint128 total = 0;
  for (uint64_t unit = 0; unit < split.units; unit++) {
    Yield yield = {0};
    Counts again = {0};
    cr_assert_eq(symmetric_engine.count(&split, NULL, unit, NULL, &yield), NQ_OK);
    cr_assert_eq(symmetric_engine.recount(&split, unit, NULL, &again), NQ_OK);
    cr_expect(yield.counts.value[0] == again.value[0], "n = %d, unit %d", n, (int)unit);
    total += yield.counts.value[0];
  }
  cr_expect(total == published, "n = %d", n);
  free(split.state);
}

// https://oeis.org/A032522. These sizes have units of one, two and three orbits.
Test(symmetric, every_half_turn_unit_matches_its_recount) {
  const uint64_t published[] = {420, 1240, 3000, 8152, 18104};
  for (int n = 14; n <= 18; n++)
    expect_units(GOAL_HALF_TURN, n, published[n - 14]);
}

// https://oeis.org/A033148
Test(symmetric, every_quarter_turn_unit_matches_its_recount) {
  expect_units(GOAL_QUARTER_TURN, 28, 32896);
  expect_units(GOAL_QUARTER_TURN, 29, 43776);
}

// Both values are from the plain recount.
Test(symmetric, units_of_the_largest_boards_keep_their_high_bits) {
  const Split halves = split_goal(&symmetric_engine, GOAL_HALF_TURN, 30);
  cr_expect(count_of(&symmetric_engine, &halves, NULL, 3000).counts.value[0] == 2842310);
  free(halves.state);
  const Split quarters = split_goal(&pairing_engine, GOAL_QUARTER_TURN, 61);
  FOR_EACH_KERNEL(kernel) {
    void *workspace = open_on(&pairing_engine, &quarters, kernel);
    cr_expect(count_of(&pairing_engine, &quarters, workspace, 5000).counts.value[0] == 7471038464);
    pairing_engine.close_workspace(workspace);
  }
  free(quarters.state);
}
