// The order in which units go out, on a plan whose strata are made up.
#include "run/dealer.h"

#include <criterion/criterion.h>

enum { STRATUM_UNITS = 1000, STRATA = 4, UNITS = STRATA * STRATUM_UNITS };

static Stratum long_ones_late(const Split *split, uint64_t unit) {
  (void)split;
  const double costs[STRATA] = {2, 1, 8, 4};
  const uint64_t stratum = unit / STRATUM_UNITS;
  return (Stratum){(stratum + 1) * STRATUM_UNITS, costs[stratum]};
}

static const Engine engine = {.stratum = long_ones_late};
static const Plan plan = {
    .sections = {{.engine = &engine, .split = {.units = UNITS, .neighbours = UINT16_MAX}}},
    .section_count = 1,
    .units = UNITS};

// Each stratum must go out whole and in order, and the strata as listed.
static void expect_order(int workers, int joining, const uint64_t strata[STRATA]) {
  Dealer dealer = {.plan = &plan, .copies = 1};
  cr_assert_eq(dealer_start(&dealer, workers, NULL), NQ_OK);
  dealer_add_workers(&dealer, joining);
  uint64_t dealt = 0;
  for (Batch batch; dealer_take(&dealer, &batch);) {
    for (uint64_t i = 0; i < batch.count; i++, dealt++) {
      cr_assert_lt(dealt, UNITS);
      cr_assert_eq(batch.units[i],
                   strata[dealt / STRATUM_UNITS] * STRATUM_UNITS + dealt % STRATUM_UNITS);
    }
  }
  cr_expect_eq(dealt, UNITS);
  dealer_release(&dealer);
}

// The whole costs 15,000, so a unit is long from about 58 / workers.
Test(dealer, only_units_that_are_long_for_the_team_go_first) {
  expect_order(2, 0, (uint64_t[]){0, 1, 2, 3});
  expect_order(10, 0, (uint64_t[]){2, 0, 1, 3});
  expect_order(256, 0, (uint64_t[]){2, 3, 0, 1});
  expect_order(2, 254, (uint64_t[]){2, 3, 0, 1});
}

Test(dealer, in_any_order_the_shards_hold_each_unit_once_a_copy) {
  enum { SHARDS = 7, COPIES = 3 };
  for (int workers = 1; workers <= 1024; workers *= 4) {
    int times[UNITS] = {0};
    for (uint32_t shard = 1; shard <= SHARDS; shard++) {
      Dealer dealer = {.plan = &plan, .portion.shard = {shard, SHARDS}, .copies = COPIES};
      cr_assert_eq(dealer_start(&dealer, workers, NULL), NQ_OK);
      uint64_t dealt = 0;
      for (Batch batch; dealer_take(&dealer, &batch); dealt += batch.count)
        for (uint64_t i = 0; i < batch.count; i++)
          times[batch.units[i]]++;
      cr_expect_eq(dealt, dealer.units);
      dealer_release(&dealer);
    }
    for (int unit = 0; unit < UNITS; unit++)
      cr_assert_eq(times[unit], COPIES, "unit %d, on %d workers", unit, workers);
  }
}

// ---- Set-up

static double setup_seconds;

static double setup_of_the_longest(const Split *split, uint64_t unit) {
  (void)split;
  return unit / STRATUM_UNITS == 2 ? setup_seconds : 0;
}

static double setup_of_all(const Split *split, uint64_t unit) {
  (void)split, (void)unit;
  return setup_seconds;
}

static Stratum all_alike(const Split *split, uint64_t unit) {
  (void)unit;
  return (Stratum){split->units, 1};
}

// Each of 40 workers has a share of 375, and the first units cost 8. Every unit must still go out.
static uint64_t first_batch_with_setup(double seconds) {
  const Engine with_setup = {.stratum = long_ones_late, .setup_cost = setup_of_the_longest};
  Plan dear = plan;
  dear.sections[0].engine = &with_setup;
  setup_seconds = seconds;
  Dealer dealer = {.plan = &dear, .copies = 1};
  cr_assert_eq(dealer_start(&dealer, 40, NULL), NQ_OK);
  uint64_t first = 0, last = 0, dealt = 0;
  for (Batch batch; dealer_take(&dealer, &batch); dealt += last) {
    last = batch.count;
    first = first ? first : last;
  }
  cr_expect(dealt == UNITS && last == 1);
  dealer_release(&dealer);
  return first;
}

Test(dealer, a_batch_grows_to_repay_its_setup_but_stays_within_a_share) {
  cr_expect_eq(first_batch_with_setup(0), 15); // a third of a share
  cr_expect_eq(first_batch_with_setup(5), 15);
  cr_expect_eq(first_batch_with_setup(10.1), 25); // twenty set-ups
  cr_expect_eq(first_batch_with_setup(1e6), 42);  // nine tenths of a share
}

// Five workers have a share of 300 each, and the units cost 1.
static uint64_t last_full_batch_with_setup(double seconds) {
  const Engine with_setup = {.stratum = all_alike, .setup_cost = setup_of_all};
  const Plan even = {
      .sections = {{.engine = &with_setup, .split = {.units = 1500, .neighbours = 256}}},
      .section_count = 1,
      .units = 1500,
      .cost = 1500};
  setup_seconds = seconds;
  Dealer dealer = {.plan = &even, .copies = 1};
  cr_assert_eq(dealer_start(&dealer, 5, NULL), NQ_OK);
  uint64_t before_last = 0, last = 0;
  for (Batch batch; dealer_take(&dealer, &batch); last = batch.count)
    before_last = last;
  dealer_release(&dealer);
  return before_last;
}

Test(dealer, the_last_batches_last_as_long_as_their_setup_but_hold_nobody_up) {
  cr_expect_eq(last_full_batch_with_setup(0), 1);
  cr_expect_eq(last_full_batch_with_setup(7), 7);
  cr_expect_eq(last_full_batch_with_setup(1e6), 18); // a sixteenth of a share
}
