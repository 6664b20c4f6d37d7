// The version of the units is part of the question.
#include "support/checkpoints.h"

Test(versions, the_one_asked_for_is_in_the_header_and_the_output) {
  const char *const commands[] = {"14 --checkpoint c", "merge c", "estimate 14"};
  for (size_t i = 0; i < 3; i++) {
    const Run run =
        shell("nqueens %s %s --format json", commands[i], i == 1 ? "" : "--unit-version 1");
    cr_expect_eq(number_at(output_json(run), "unit_version"), 1);
  }
  expect_saying(shell("head -1 c"), 0, " units=checkerboard/1/");
}

Test(versions, one_that_the_engine_lacks_is_refused) {
  expect_refusal(shell("nqueens 14 --unit-version 99 --checkpoint c"), 2,
                 "no version 99 of the checkerboard units");
  expect_refusal(shell("nqueens estimate 14 --engine bitmask --unit-version 2"), 2,
                 "no version 2 of the bitmask units");
  expect_refusal(shell("nqueens 14 --unit-version 0"), 2, "bad --unit-version");
  expect_output(shell("ls -A"), "");
}
