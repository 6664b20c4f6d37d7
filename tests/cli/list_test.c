#include "support/known.h"
#include "support/shell.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>

Test(list, writes_each_format) {
  expect_output(shell("nqueens list 4"), "2 4 1 3\n3 1 4 2\n");
  expect_output(shell("nqueens list 4 --format board"),
                ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n");
  expect_output(shell("nqueens list 4 --format matrix"),
                "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n\n0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0\n");
  expect_output(shell("nqueens list 4 --format json"),
                "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]]\n");
}

Test(list, the_smallest_boards_are_results) {
  expect_output(shell("nqueens list 0 --format json"), "[[]]\n");
  expect_output(shell("nqueens list 0"), "\n");
  expect_output(shell("nqueens list 1"), "1\n");
  expect_output(shell("nqueens list 3 --format json"), "[]\n");
  expect_output(shell("nqueens list 3"), "");
}

Test(list, the_engines_agree) {
  const char *const engines[] = {"bitmask", "backtrack", "permutation"};
  const char loop[] = "for n in {0..9}; do nqueens list $n $e; nqueens list $n --unique $e; done";
  const Run wanted = shell("%s", loop);
  cr_expect_gt(strlen(wanted.out), 352 * 18);
  for (size_t i = 0; i < 3; i++)
    expect_output(shell("e=--engine=%s; %s", engines[i], loop), wanted.out);
}

Test(list, is_complete_and_in_strict_order) {
  expect_output(shell("nqueens list 14 > all && sort -cu $(printf -- '-k%%d,%%dn ' $(seq 14 | sed "
                      "p)) all && nqueens check all"),
                "valid: 365596 boards\n");
}

Test(list, every_format_passes_check) {
  const char *const formats[] = {"columns", "board", "matrix", "json"};
  for (size_t i = 0; i < 4; i++) {
    for (int n = 1; n <= 10; n += n == 1 ? 3 : 1) {
      char wanted[64];
      snprintf(wanted, sizeof wanted, "valid: %" PRIu64 " board%s\n", KNOWN_TOTALS[n],
               n == 1 ? "" : "s");
      expect_output(shell("nqueens list %d --format %s | nqueens check", n, formats[i]), wanted);
    }
  }
}

Test(list, unique_shows_the_least_of_each_class) {
  expect_output(shell("nqueens list 5 --unique"), "1 3 5 2 4\n2 5 3 1 4\n");
  // https://oeis.org/A002562, from n = 1
  expect_output(shell("for n in {1..11}; do nqueens list $n --unique | wc -l; done | xargs"),
                "1 0 0 1 2 1 6 12 46 92 341\n");
}

Test(list, a_limit_or_a_closed_pipe_ends_a_huge_list, .timeout = 60) {
  expect_output(shell("nqueens list 20 --limit 5"),
                shell("nqueens list 20 --limit 5 --engine backtrack").out);
  expect_output(shell("nqueens list 32 --limit 5 --format json | nqueens check"),
                "valid: 5 boards\n");
  expect_output(shell("nqueens list 8 --limit 0 --format json"), "[]\n");
  const Run piped = shell("nqueens list 20 | head -1");
  expect_saying(piped, 128 + SIGPIPE, "1 3 5 2 4 13 ");
  cr_expect_str_empty(piped.err);
}

Test(list, a_failed_write_ends_a_huge_list, .timeout = 60) {
  expect_refusal(shell("nqueens list 20 > /dev/full"), 3, "cannot write");
  expect_refusal(shell("nqueens list 4 --format json > /dev/full"), 3, "cannot write");
}

Test(list, refuses_what_it_cannot_do) {
  expect_refusal(shell("nqueens list 8 --engine checkerboard --format json"), 2, "cannot list");
  expect_refusal(shell("nqueens list 8 --unique --place 1,1"), 2, "cannot take placed queens");
  expect_refusal(shell("nqueens list 33"), 2, "from 0 to 32");
  expect_refusal(shell("nqueens list 4..5"), 2, "'4..5'");
  expect_refusal(shell("nqueens list 8 --format svg"), 2, "columns, board, matrix, json");
}
