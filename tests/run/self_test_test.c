#include "simd/choice.h"
#include "support/shell.h"

Test(self_test, a_disagreement_stops_a_long_count_before_anything_is_written) {
  nq_kernel widest = NQ_KERNEL_SCALAR;
  cr_assert_eq(choose_kernel(NQ_KERNEL_AUTO, &widest, NULL), NQ_OK);
  if (widest == NQ_KERNEL_SCALAR)
    cr_skip_test("this CPU has no vector kernel");
  const char *const cases[][2] = {{"bitmask", "20 --engine bitmask"},
                                  {"bitmask", "22 --place 22,1"},
                                  {"bitmask", "20 --sequence A319284"},
                                  {"bitmask", "22 --sequence A051223"},
                                  {"dense", "22"},
                                  {"dense", "21 --unique"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    expect_refusal(shell("FAULT=%s miscounter %s -t 1 --time-limit 10s --checkpoint q.txt",
                         cases[i][0], cases[i][1]),
                   1, "scalar kernels disagree");
    expect_output(shell("ls"), "");
  }
  expect_refusal(shell("FAULT=dense miscounter 22..23 -t 1"), 1, "scalar kernels disagree");
  expect_refusal(shell("miscounter 22 -t 1 --time-limit 0.01s"), 4, "time limit");
}

Test(self_test, a_short_count_that_goes_wrong_is_caught_by_the_published_value) {
  expect_saying(shell("FAULT=dense miscounter 14 --kernel scalar"), 1, "WRONG COUNT");
  expect_output(shell("miscounter 14 --kernel scalar"), "365596\n");
}
