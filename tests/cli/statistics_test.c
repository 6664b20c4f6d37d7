#include "cli/commands/bench/statistics.h"

#include "base/random.h"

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

// The logarithms are 0, 1, 2 and 10, 11, 12 hundredths, so their pooled deviation is a hundredth.
// Tables give 2.776 for Student's t with four degrees of freedom.
Test(statistics, a_change_must_pass_both_the_tolerance_and_the_noise) {
  const double before[] = {1, exp(0.02), exp(0.01)}, after[] = {exp(0.12), exp(0.1), exp(0.11)};
  const Change change = change_between(before, 3, after, 3, 0.05);
  cr_expect_eq(change.verdict, VERDICT_SLOWER);
  expect_near(change.ratio, expm1(0.1));
  cr_expect_float_eq(change.noise, expm1(2.776 * 0.01 * sqrt(M_PI / 3)), 1e-4);
  cr_expect_eq(change_between(after, 3, before, 3, 0.05).verdict, VERDICT_FASTER);
  cr_expect_eq(change_between(before, 3, after, 3, 0.11).verdict, VERDICT_SAME);
  cr_expect_eq(change_between((double[]){1, 0.8, 1.2}, 3, after, 3, 0.05).verdict, VERDICT_UNCLEAR);
  cr_expect_eq(change_between(before, 1, after, 1, 0.05).verdict, VERDICT_SLOWER);
}

// How many of 2,000 comparisons find it slower, where each time strays by about 5%.
static int alarms(int samples, double slowdown) {
  uint64_t seed = 1;
  int count = 0;
  for (int trial = 0; trial < 2000; trial++) {
    double times[2][9];
    for (int i = 0; i < 2 * samples; i++) {
      double normal = -6;
      for (int k = 0; k < 12; k++)
        normal += (double)random_next(&seed) / 0x1p64;
      times[i % 2][i / 2] = exp(0.05 * normal) * (i % 2 ? slowdown : 1);
    }
    count += change_between(times[0], samples, times[1], samples, 0).verdict == VERDICT_SLOWER;
  }
  return count;
}

Test(statistics, noise_alone_seldom_raises_an_alarm_and_more_samples_see_more) {
  for (int samples = 2; samples <= 9; samples++)
    cr_expect_leq(alarms(samples, 1), 60, "%d samples", samples);
  cr_expect_geq(alarms(3, 1.3), 1800);
  cr_expect_geq(alarms(9, 1.12), 1800);
}
