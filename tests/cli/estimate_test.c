#include "engine/tree_probe.h"
#include "support/known.h"
#include "support/shell.h"

#include <math.h>
#include <stdlib.h>

static double mean_of_probes(int n, int probes) {
  Constraints board;
  cr_assert_eq(constraints_make(n, NULL, &board, NULL), NQ_OK);
  uint64_t random = 0;
  double sum = 0;
  for (int i = 0; i < probes; i++)
    sum += probe_tree(&board, &random);
  return sum / probes;
}

Test(estimate, probes_find_the_published_counts) {
  for (int n = 0; n <= 20; n++) {
    const double known = (double)KNOWN_TOTALS[n];
    cr_expect_leq(fabs(mean_of_probes(n, 100000) - known), 0.1 * known, "n = %d", n);
  }
  // https://oeis.org/A000170
  cr_expect_leq(fabs(mean_of_probes(24, 1000000) / 227514171973736.0 - 1), 0.1);
  cr_expect_leq(fabs(mean_of_probes(27, 1000000) / 234907967154122528.0 - 1), 0.1);
}

Test(estimate, json_has_the_figures_and_their_errors) {
  for (int fast = 0; fast < 2; fast++) {
    const char *engine = fast ? "checkerboard" : "bitmask";
    const json_t *found =
        output_json(shell("nqueens estimate 12 --engine %s -t 2 --format json", engine));
    const double count = strtod(text_at(found, "count"), NULL);
    const double error = strtod(text_at(found, "count_error"), NULL);
    // Even a single round of probes comes this close.
    cr_expect(error > 0 && error < 0.25 * count && fabs(count - 14200) < 2 * error);
    cr_expect(json_is_true(json_object_get(found, "estimate")));
    cr_expect_str_eq(text_at(found, "engine"), engine);
    cr_expect_gt(number_at(found, "memory_bytes"), 0);
    cr_expect_geq(number_at(found, "samples"), 2);
    cr_expect_gt(number_at(found, "seconds"), 0);
    cr_expect_float_eq(number_at(found, "core_hours") * 3600 / number_at(found, "seconds"),
                       number_at(found, "threads"), 1e-3);
  }
}

static void expect_near(const char *question) {
  const double exact = strtod(shell("nqueens %s", question).out, NULL);
  const json_t *found = output_json(shell("nqueens estimate %s --format json", question));
  const double count = strtod(text_at(found, "count"), NULL);
  cr_expect_leq(fabs(count / exact - 1), 0.25, "%s: %g, not %g", question, count, exact);
}

Test(estimate, takes_unique_and_constrained_boards) {
  expect_near("12 --unique");
  expect_near("12 --place 7,3");
}

Test(estimate, text_says_that_it_is_an_estimate) {
  expect_saying(shell("nqueens estimate 8"), 0, "Estimates for n = 8");
  expect_saying(shell("nqueens estimate 0"), 0, "count       1 +/- 0.0%");
  expect_saying(shell("nqueens estimate 3"), 0, "count       0 +/- 0.0%");
}

Test(estimate, refuses_what_it_cannot_forecast) {
  expect_refusal(shell("nqueens estimate 12 --engine backtrack"), 2, "bitmask or checkerboard");
  expect_refusal(shell("nqueens estimate 33"), 2, "33");
  expect_refusal(shell("nqueens estimate 26 --memory 1M"), 3, "needs");
  expect_refusal(shell("nqueens estimate 28 --time-limit 0.000001s"), 4, "longer time limit");
}
