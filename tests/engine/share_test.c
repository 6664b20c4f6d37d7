// A long unit reports how far it has come, and stops when told.
#include "engine/bitmask/bitmask.h"
#include "support/sequence_checks.h"

#include <criterion/criterion.h>
#include <stdlib.h>

typedef struct {
  double share, enough;
  bool fell;
} Watch;

static void note_share(void *context, double share) {
  Watch *watch = context;
  watch->fell |= share < watch->share;
  watch->share = share;
}

static bool has_seen_enough(void *context) {
  const Watch *watch = context;
  return watch->share > watch->enough;
}

static void expect_rising_share(const Engine *engine, Split split, bool recount, double enough) {
  void *workspace = engine->open_workspace ? open_on(engine, &split, NQ_KERNEL_SCALAR) : NULL;
  Watch watch = {.enough = enough};
  const Poll poll = {.should_stop = has_seen_enough, .context = &watch, .on_share = note_share};
  Yield yield = {0};
  cr_expect_eq(recount ? engine->recount(&split, 0, &poll, &yield.counts)
                       : engine->count(&split, workspace, 0, &poll, &yield),
               NQ_CANCELLED, "%s", engine->name);
  cr_expect(!watch.fell && watch.share < 1, "%s", engine->name);
  if (workspace)
    engine->close_workspace(workspace);
  free(split.state);
}

Test(share, it_rises_through_a_count) {
  expect_rising_share(&bitmask_engine, split_goal(&bitmask_engine, GOAL_SUPERQUEENS, 25), false, 0);
  expect_rising_share(&symmetric_engine, split_goal(&symmetric_engine, GOAL_HALF_TURN, 28), false,
                      0.5);
}

Test(share, it_rises_through_a_recount) {
  expect_rising_share(&bitmask_engine, split_goal(&bitmask_engine, GOAL_SOLUTIONS, 18), true, 0.5);
  expect_rising_share(&symmetric_engine, split_goal(&symmetric_engine, GOAL_HALF_TURN, 26), true,
                      0.5);
  expect_rising_share(&pairing_engine, split_goal(&pairing_engine, GOAL_QUARTER_TURN, 57), true,
                      0.1);
  expect_rising_share(&torus_engine, split_goal(&torus_engine, GOAL_TORUS, 23), true, 0.1);
}

// Rows with one square do not count towards a unit's depth, so this board's units have 24 rows
// left. They are made to look long as well.
Test(share, a_unit_that_is_counted_in_pieces_matches_its_recount) {
  nq_board given = {0};
  for (int row = 13; row < 26; row++)
    given.queens[row] = 1U << 2 * (row - 13);
  Split split = {.task.goal = GOAL_SOLUTIONS};
  cr_assert_eq(constraints_make(26, &given, &split.task.board, NULL), NQ_OK);
  cr_assert_eq(split_by(&bitmask_engine, &split), NQ_OK);
  PrefixIndex *index = split.state;
  for (uint32_t i = 0; i < index->waypoint_count; i++)
    index->waypoints[i].unit_cost = 1000;
  void *workspace = open_on(&bitmask_engine, &split, NQ_KERNEL_SCALAR);
  uint128 total = 0;
  for (uint64_t unit = 0; unit < split.units; unit++) {
    const uint128 found = count_of(&bitmask_engine, &split, workspace, unit).counts.value[0];
    cr_expect(found == recount_of(&bitmask_engine, &split, unit));
    total += found;
  }
  cr_expect(total > 0);
  bitmask_engine.close_workspace(workspace);
  free(split.state);
}
