#include "support/engines.h"
#include "support/shell.h"

#include <stdlib.h>

Test(memory, the_checkerboard_engine_asks_for_no_more_than_is_promised) {
  for (int n = 0; n <= 30; n++) {
    const Split split = split_board(&checkerboard_engine, n);
    cr_expect_leq(split.least_bytes, split.desired_bytes, "n = %d", n);
    cr_expect_leq(split.shared_bytes + split.desired_bytes, (size_t)(n <= 22 ? 128 : 1024) << 20,
                  "n = %d", n);
    free(split.state);
  }
}

Test(memory, real_units_fit_what_is_asked_for) {
  expect_saying(shell("memory_meter 1 4 9 14 17 20"), 0, "passed");
  expect_saying(shell("memory_meter 2 4 9 12 17 19 21 22"), 0, "passed");
}

Test(memory, a_refusal_names_a_budget_that_is_just_enough) {
  const Run refusal = shell("nqueens 18 -t 3 --memory 1M --checkpoint q.txt");
  expect_refusal(refusal, 3, "on 3 threads");
  expect_refusal(refusal, 3, "its budget is 1 MiB");
  expect_output(shell("ls"), "");
  const char *needs = strstr(refusal.err, "needs ");
  cr_assert_not_null(needs);
  const long mebibytes = strtol(needs + strlen("needs "), NULL, 10);
  expect_refusal(shell("nqueens 18 -t 3 --memory %ldM", mebibytes - 1), 3, "needs");
  expect_output(shell("nqueens 18 -t 3 --memory %ldM", mebibytes), "666090624\n");
}

Test(memory, the_default_budget_is_what_the_machine_has) {
  const double free_bytes =
      number_at(output_json(shell("nqueens info --format json")), "memory_bytes");
  if (free_bytes > 2e12)
    cr_skip_test("this machine might have the memory");
  expect_refusal(shell("nqueens 28 -t 4096"), 3, "this machine has only");
}
