#include "simd/choice.h"
#include "support/shell.h"

static void expect_stopped(const char *fault, const char *count, const char *words) {
  expect_refusal(
      shell("FAULT=%s miscounter %s -t 1 --time-limit 10s --checkpoint q.txt", fault, count), 1,
      words);
  expect_output(shell("ls"), "");
}

Test(self_test, a_vector_kernel_is_held_against_the_scalar_one_before_anything_is_written) {
  nq_kernel widest = NQ_KERNEL_SCALAR;
  cr_assert_eq(choose_kernel(NQ_KERNEL_AUTO, &widest, NULL), NQ_OK);
  if (widest == NQ_KERNEL_SCALAR)
    cr_skip_test("this CPU has no vector kernel");
  const char *const counts[] = {"20 --engine bitmask", "22 --place 22,1 --engine bitmask",
                                "20 --sequence A319284", "22 --sequence A051223"};
  for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
    expect_stopped("bitmask", counts[i], "scalar kernels disagree");
}

Test(self_test, the_checkerboard_engine_passes_its_own_on_every_kernel) {
  expect_saying(shell("self_tester 22"), 0, "scalar: passed");
  expect_refusal(shell("miscounter 22 --kernel scalar -t 1 --time-limit 0.01s"), 4, "time limit");
}

Test(self_test, a_fault_in_any_checkerboard_kernel_stops_a_long_count) {
  const char *const words = "the scalar kernel and plain code disagree";
  const char *const faults[] = {"dense TABLES=1", "dense TABLES=2", "dense TABLES=3",
                                "dense TABLES=4", "dense TABLES=5", "dense TABLES=6",
                                "products",       "sums",           "fragments",
                                "matches",        "matrix"};
  for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
    expect_stopped(faults[i], "22 --kernel scalar", words);
  for (size_t i = 6; i < sizeof faults / sizeof *faults; i++) // whichever thread's trial meets it
    expect_refusal(shell("FAULT=%s miscounter 22 --kernel scalar -t 2", faults[i]), 1, words);
  expect_stopped("dense", "21 --unique --unit-version 1 --kernel scalar", words);
  expect_refusal(shell("FAULT=dense miscounter 22..23 --kernel scalar -t 1"), 1, words);
}

Test(self_test, it_works_at_the_width_of_the_board) {
  const char *const count =
      "FAULT=fragments WIDTH=15 miscounter %d --kernel scalar -t 1 --time-limit 0.01s";
  expect_refusal(shell(count, 30), 1, "self-test failed");
  expect_refusal(shell(count, 22), 4, "time limit");
  expect_stopped("bitmask WIDTH=25", "25 --engine bitmask --kernel scalar", "plain code disagree");
}

Test(self_test, a_fault_that_only_long_rows_reach_stops_a_count) {
  expect_stopped("products LONGER_THAN=12000", "28 --kernel scalar", "plain code disagree");
}

Test(self_test, a_short_count_that_goes_wrong_is_caught_by_the_published_value) {
  expect_saying(shell("FAULT=dense miscounter 14 --kernel scalar"), 1, "WRONG COUNT");
  expect_output(shell("miscounter 14 --kernel scalar"), "365596\n");
}
