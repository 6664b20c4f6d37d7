// `asserting` is the command with its assertions live: see tests/invariants.mk.
#include "nqueens.h"
#include "support/shell.h"

Test(invariants, they_are_live_there_and_absent_from_the_default_build) {
  expect_output(shell("for program in drivers/asserting nqueens libnqueens.so; do "
                      "nm -u \"$BUILD/$program\" | grep -c __assert_fail; done; true"),
                "1\n0\n0\n");
}

Test(invariants, they_hold_in_every_sequence_and_kernel, .timeout = 120) {
  for (nq_kernel kernel = NQ_KERNEL_SCALAR; nq_kernel_name(kernel); kernel++)
    if (nq_kernel_available(kernel))
      expect_saying(shell("verify() { asserting verify --kernel %s \"$@\" || exit; }; "
                          "verify 0..13 --sequence all; verify 0..18 --engine checkerboard; "
                          "verify 17..19 --sequence A051906; verify 33..45 --sequence A033148",
                          nq_kernel_name(kernel)),
                    0, "13 compared, 0 different");
}

Test(invariants, they_hold_on_large_boards, .timeout = 120) {
  expect_output(shell("asserting_self_tester 24 27 30 32 | grep -c 'scalar: passed'"), "4\n");
  expect_output(shell("asserting 24 --shard 1/4000 --checkpoint q.txt > /dev/null 2>&1; "
                      "nqueens status q.txt --format json | grep -c '\"units_done\": *[1-9]'; "
                      "asserting 17 --unit-version 1; asserting 8 --place 1,1"),
                "1\n95815104\n4\n");
}
