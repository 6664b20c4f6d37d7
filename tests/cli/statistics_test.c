#include "cli/bench/statistics.h"

#include <criterion/criterion.h>
#include <math.h>

static void expect_near(double found, double wanted) {
  cr_expect(fabs(found - wanted) < 1e-12, "%.15g is not %.15g", found, wanted);
}

Test(statistics, the_median_of_odd_even_and_repeated_samples) {
  expect_near(median_of((double[]){7}, 1), 7);
  expect_near(median_of((double[]){9, 1, 4}, 3), 4);
  expect_near(median_of((double[]){4, 9, 1}, 3), 4);
  expect_near(median_of((double[]){8, 1, 100, 2}, 4), 5);
  expect_near(median_of((double[]){3, 5, 3, 5, 5}, 5), 5);
  cr_expect_eq(middle_index((double[]){8, 1, 100, 2}, 4), 3);
}

Test(statistics, spread_and_imbalance) {
  expect_near(spread_of((double[]){11, 9, 10}, 3), 0.2);
  cr_expect(isnan(spread_of((double[]){11}, 1)));
  expect_near(imbalance_of((double[]){2, 2}, 2), 0);
  expect_near(imbalance_of((double[]){1, 3, 2, 2}, 4), 0.5);
  cr_expect(isnan(imbalance_of((double[]){0, 0}, 2)));
}

// A tenth of 100 seconds is serial, so p threads take 10 + 90 / p.
Test(statistics, karp_flatt_recovers_amdahls_fraction_from_any_baseline) {
  const Timing one = {1, 1, 100}, three = {3, 1, 40}, nine = {9, 1, 20};
  Scaling scaling = scaling_of(nine, one);
  expect_near(scaling.speedup, 5);
  expect_near(scaling.efficiency, 5.0 / 9);
  expect_near(scaling.karp_flatt, 0.1);
  scaling = scaling_of(nine, three);
  expect_near(scaling.speedup, 2);
  expect_near(scaling.efficiency, 2.0 / 3);
  expect_near(scaling.karp_flatt, 0.1);
  cr_expect(isnan(scaling_of(three, three).karp_flatt));
}

Test(statistics, weak_scaling_compares_rates) {
  const Scaling scaling = scaling_of((Timing){8, 8, 5}, (Timing){2, 2, 4});
  expect_near(scaling.speedup, 3.2);
  expect_near(scaling.efficiency, 0.8);
  cr_expect(isnan(scaling.karp_flatt));
}
