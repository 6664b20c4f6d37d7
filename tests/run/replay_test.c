// The simulation of large teams, on times that can be followed by hand.
#include "../../bench/replay.h"

#include <criterion/criterion.h>

static Stratum all_alike(const Split *split, uint64_t unit) {
  (void)unit;
  return (Stratum){split->units, 1};
}

// The units go out one at a time.
static Replay replay_of(const double *seconds, uint64_t units, int workers, double jump_seconds) {
  static const Engine engine = {.stratum = all_alike};
  const Plan plan = {.sections = {{.engine = &engine, .split = {.units = units, .neighbours = 1}}},
                     .section_count = 1,
                     .units = units,
                     .cost = (double)units};
  const double jumps[] = {jump_seconds, jump_seconds, jump_seconds, jump_seconds, jump_seconds};
  return replay(&plan, seconds, workers, jumps);
}

Test(replay, the_worker_that_is_free_first_takes_the_next_unit) {
  const double long_first[] = {4, 1, 1, 1, 1}, long_last[] = {1, 1, 1, 1, 4};
  cr_expect_eq(replay_of(long_first, 5, 1, 0).seconds, 8);
  cr_expect_eq(replay_of(long_first, 5, 2, 0).seconds, 4);
  cr_expect_eq(replay_of(long_last, 5, 2, 0).seconds, 6);
  cr_expect_eq(replay_of(long_last, 5, MOST_WORKERS, 0).seconds, 4);
}

Test(replay, a_jump_is_charged_only_where_a_worker_skips_units) {
  const double seconds[] = {4, 1, 1, 1, 1};
  const Replay alone = replay_of(seconds, 5, 1, 0.5), pair = replay_of(seconds, 5, 2, 0.5);
  cr_expect(alone.jumps == 0 && alone.seconds == 8);
  cr_expect(pair.jumps == 1 && pair.seconds == 4.5); // the second worker takes units 1 to 4
}
