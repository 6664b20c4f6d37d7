// A board that plainly has no solution is not searched. Each of these would take years otherwise.
#include "support/shell.h"

// Writes the file `board`, with the squares blocked for which an awk condition on r and c holds.
static void write_board(int n, const char *blocked) {
  expect_output(shell("awk 'BEGIN { for (r = 1; r <= %d; r++) { for (c = 1; c <= %d; c++) "
                      "printf (%s) ? \"x\" : \".\"; print \"\" } }' > board",
                      n, n, blocked),
                "");
}

Test(hopeless, a_count_ends_at_once_on_every_engine, .timeout = 120) {
  const char *const boards[] = {"r == 32", "c == 7", "r > 27 && c > 4",
                                "r > 29 && r + c != 40 && r + c != 47"};
  for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
    write_board(32, boards[i]);
    expect_output(shell("for e in auto bitmask backtrack permutation; do "
                        "nqueens --board board --engine $e || exit; done"),
                  "0\n0\n0\n0\n");
  }
  expect_saying(shell("nqueens estimate --board board --format json"), 0, "\"count\": \"0\"");
}

Test(hopeless, its_checkpoint_has_no_units, .timeout = 120) {
  write_board(32, "r == 32");
  expect_output(
      shell("nqueens --board board --checkpoint c && nqueens --board board --checkpoint c "
            "&& nqueens merge c && grep -o 'units=[^ ]*' c"),
      "0\n0\n0\nunits=bitmask/2/0\n");
}

// The header is the one that release 1.0 writes.
Test(hopeless, a_checkpoint_of_version_1_still_opens, .timeout = 120) {
  write_board(14, "r == 14");
  expect_output(
      shell("nqueens --board board --unit-version 1 --shard 1/2 --checkpoint c > /dev/null "
            "&& head -1 c | grep -o 'units=.*'"),
      "units=bitmask/1/78 f52f4f0a\n");
  expect_output(shell("nqueens --board board --checkpoint c && nqueens merge c && "
                      "nqueens audit c --sample 4 > /dev/null && grep -c ^unit c"),
                "0\n0\n78\n");
}
