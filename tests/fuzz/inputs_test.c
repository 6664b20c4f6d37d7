// The fuzzers' seeds and past finds, under the fuzzers' own checks.
#include "support/shell.h"

Test(fuzz_inputs, boards) {
  expect_output(shell("replay_board \"$SOURCE\"/tests/fuzz/board/*"), "20 accepted\n");
}

Test(fuzz_inputs, bfiles) {
  expect_output(shell("replay_bfile \"$SOURCE\"/tests/fuzz/bfile/*"), "5 accepted\n");
}

Test(fuzz_inputs, checkpoints) {
  expect_output(shell("replay_checkpoint \"$SOURCE\"/tests/fuzz/checkpoint/*"), "6 accepted\n");
}
