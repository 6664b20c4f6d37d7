#include "base/clock.h"
#include "base/moments.h"
#include "engine/position.h"
#include "support/blocked_boards.h"
#include "support/engines.h"
#include "support/known.h"

#include <stdlib.h>

static void expect_probes_to_find(Constraints board, double count) {
  for (FillOrder order = FILL_TIGHTEST; order <= FILL_FROM_THE_TOP; order++) {
    Moments found = {0};
    for (uint64_t seed = 0; seed < 24; seed++)
      moments_add(&found, probe_tree(&board, order, seed).solutions);
    cr_expect_leq(fabs(mean_of(&found) - count), 4 * standard_error_of(&found), "n = %d", board.n);
    cr_expect_leq(standard_error_of(&found), 0.15 * count, "n = %d", board.n);
  }
}

static Constraints empty_board(int n) {
  Constraints board;
  cr_assert_eq(constraints_make(n, NULL, &board, NULL), NQ_OK);
  return board;
}

Test(estimate, probes_find_the_known_counts) {
  for (int n = 0; n <= 20; n++)
    expect_probes_to_find(empty_board(n), (double)KNOWN_TOTALS[n]);
  expect_probes_to_find(empty_board(27), 234907967154122528.0); // https://oeis.org/A000170
  for (int n = 8; n <= 15; n++) {
    const Constraints board = blocked_board(n, 30, (uint64_t)n);
    expect_probes_to_find(board, (double)plain_count(&board));
  }
}

Test(estimate, a_few_large_samples_make_a_figure_rough_however_many_are_not_zero) {
  Moments even = {0}, uneven = {0}, none = {0};
  for (int i = 0; i < 10000; i++) {
    moments_add(&even, 1 + i % 2);
    moments_add(&uneven, i < 9 ? 1e6 : 1);
    moments_add(&none, 0);
  }
  cr_expect_float_eq(roughness_of(&even), (2 * 0.005 + 0.0002) / 1.5, 1e-5);
  cr_expect_gt(roughness_of(&uneven), 0.75);
  cr_expect(isinf(roughness_of(&none)));
}

Test(estimate, json_has_the_figures_and_their_errors) {
  for (int fast = 0; fast < 2; fast++) {
    const char *engine = fast ? "checkerboard" : "bitmask";
    const json_t *found =
        output_json(shell("nqueens estimate 12 --engine %s -t 2 --format json", engine));
    const double count = strtod(text_at(found, "count"), NULL);
    const double error = strtod(text_at(found, "count_error"), NULL);
    cr_expect(error > 0 && error <= 0.25 * count && fabs(count - 14200) < 2 * error);
    cr_expect(json_is_true(json_object_get(found, "estimate")));
    cr_expect_str_eq(text_at(found, "engine"), engine);
    cr_expect_gt(number_at(found, "memory_bytes"), 0);
    cr_expect_geq(number_at(found, "samples"), 2);
    cr_expect_gt(number_at(found, "seconds"), 0);
    cr_expect_float_eq(number_at(found, "core_hours") * 3600 / number_at(found, "seconds"),
                       number_at(found, "threads"), 1e-3);
  }
}

// How many probes there is time for depends on the machine, so this allows for bad luck.
static void expect_near(const char *question, double exact) {
  const json_t *found = output_json(shell("nqueens estimate %s -t 1 --format json", question));
  const double count = strtod(text_at(found, "count"), NULL);
  const double error = strtod(text_at(found, "count_error"), NULL);
  cr_expect(fabs(count - exact) <= 2 * error && error <= 0.3 * exact, "%s: %g +/- %g, not %g",
            question, count, error, exact);
}

Test(estimate, takes_formulas_rows_and_constrained_boards) {
  expect_near("12 --unique", 1787);
  expect_near("12 --sequence A059963", 14200);
  expect_near("10 --place 10,1", 64);
}

Test(estimate, reaches_solutions_that_are_rare) {
  save_board(one_colour_board(20, 10));
  expect_near("--board board", 67584);
}

Test(estimate, the_error_of_a_formula_covers_its_symmetric_solutions) {
  const json_t *found = output_json(shell("nqueens estimate 5 --unique -t 1 --format json"));
  cr_expect_str_eq(text_at(found, "count"), "1"); // an eighth of 10, where the truth is 2
  cr_expect_str_eq(text_at(found, "count_error"), "2");
  nq_reference all, unique;
  for (int n = 1; nq_published(NQ_SEQUENCE_UNIQUE, n, &unique); n++) {
    cr_assert(nq_published(NQ_SEQUENCE_ALL, n, &all));
    const uint128 q = from_halves(all.values[0]);
    cr_expect_leq((double)(8 * from_halves(unique.values[0]) - q), sqrt((double)q) + 6, "%d", n);
  }
}

// This board has no solution, but its tree is too large for a probe to prove that.
Test(estimate, a_count_that_no_probe_reaches_is_unknown) {
  save_board(one_colour_board(18, 12));
  expect_output(shell("nqueens --board board"), "0\n");
  const char *const command = "nqueens estimate --board board -t 1 --time-limit 0.3s";
  expect_saying(shell("%s", command), 0, "count       unknown: too few of ");
  expect_saying(shell("%s --format json", command), 0, "\"count\": null, \"count_error\": null");
}

static int use_up_the_time(const nq_progress *progress, void *context) {
  (void)context;
  for (const double end = clock_seconds() + 3.61 - progress->seconds; clock_seconds() < end;)
    nap(0.002);
  return 0;
}

Test(estimate, a_time_without_samples_is_unknown) {
  const nq_options options = {
      .n = 6, .threads = 1, .time_limit = 4, .on_progress = use_up_the_time};
  nq_forecast found;
  cr_assert_eq(nq_estimate(&options, &found, NULL), NQ_OK);
  cr_expect(found.count == 4 && found.count_error == 0);
  cr_expect(isnan(found.seconds) && isnan(found.seconds_error) && isnan(found.core_hours));
}

// Nearly every random walk on such a board dies, and the work lies in those dead ends.
Test(estimate, a_dead_end_takes_time_too) {
  Split split = {.task = {GOAL_SOLUTIONS, blocked_board(24, 78, 1)}};
  cr_assert_eq(split_by(&bitmask_engine, &split), NQ_OK);
  cr_assert_gt(split.units, 50);
  void *workspace = open_on(&bitmask_engine, &split, NQ_KERNEL_SCALAR);
  for (uint64_t unit = 0; unit < 50; unit++) {
    double seconds = 0;
    cr_assert_eq(bitmask_engine.time_sample(&split, workspace, unit, unit, NULL, &seconds), NQ_OK);
    cr_expect_gt(seconds, 0);
  }
  bitmask_engine.close_workspace(workspace);
  free(split.state);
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
