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
  expect_refusal(refusal, 3, "on 1 thread");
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
  expect_saying(shell("nqueens 28 -t 4096 --time-limit 0.000000001"), 4, "the memory holds only");
}

Test(memory, a_team_that_does_not_fit_shrinks_but_for_a_benchmark_or_a_burn) {
  const Run count = shell("nqueens 18 -t 8 --memory 5M --checkpoint c --format json");
  expect_saying(count, 0, "warning");
  cr_expect_str_eq(text_at(output_json(count), "count"), "666090624");
  cr_expect(number_at(output_json(count), "threads") < 8);
  expect_saying(shell("nqueens audit c --method rerun -t 8 --memory 5M"), 0, "warning");
  expect_saying(shell("nqueens bench 18 --engine checkerboard -t 8 --memory 5M"), 3, "budget");
  expect_saying(shell("nqueens burn --memory 1M"), 3, "budget");
  // Release 1.0 took this command.
  expect_saying(shell("nqueens 21 -t 2 --memory 24M --unit-version 1 --time-limit 0.2"), 4, "done");
}
