#include "support/shell.h"

#define TO_THE_FIRST_SOLUTION                                                                      \
  "place row 1 column 1\nplace row 2 column 3\nback to row 2\nplace row 2 column 4\n"              \
  "place row 3 column 2\nback to row 3\nback to row 2\nback to row 1\n"                            \
  "place row 1 column 2\nplace row 2 column 4\nplace row 3 column 1\nplace row 4 column 3\n"       \
  "solution 2 4 1 3\n"

Test(trace, shows_the_four_queens_search) {
  expect_output(shell("nqueens trace 4 --first"), TO_THE_FIRST_SOLUTION);
  expect_output(shell("nqueens trace 4"), TO_THE_FIRST_SOLUTION
                "back to row 3\nback to row 2\nback to row 1\n"
                "place row 1 column 3\nplace row 2 column 1\nplace row 3 column 4\n"
                "place row 4 column 2\nsolution 3 1 4 2\n"
                "back to row 3\nback to row 2\nback to row 1\n"
                "place row 1 column 4\nplace row 2 column 1\nplace row 3 column 3\n"
                "back to row 3\nback to row 2\nplace row 2 column 2\n"
                "back to row 2\nback to row 1\n");
}

Test(trace, eight_queens_take_2056_placements) {
  expect_output(shell("nqueens trace 8 | grep -c ^place"), "2056\n");
  expect_output(shell("nqueens trace 8 | sed -n 's/^solution //p'"), shell("nqueens list 8").out);
}

Test(trace, the_smallest_boards) {
  expect_output(shell("nqueens trace 0"), "solution\n");
  expect_output(shell("nqueens trace 1"), "place row 1 column 1\nsolution 1\n");
  expect_output(shell("nqueens trace 2 --first"),
                "place row 1 column 1\nback to row 1\nplace row 1 column 2\nback to row 1\n");
}

Test(trace, the_tree_numbers_its_nodes_in_order_and_marks_failures) {
  expect_output(
      shell("nqueens trace 4 --first --format dot | grep -o 'n[0-9]* -> n[0-9]*' | xargs"),
      "n0 -> n1 n1 -> n2 n1 -> n3 n3 -> n4 n0 -> n5 n5 -> n6 n6 -> n7 n7 -> n8\n");
  // The 15 nodes above the last row try 4 squares each, and 16 of those tries succeed.
  expect_output(shell("nqueens trace 4 --format dot | grep -c -- '-> x'"), "44\n");
  expect_output(shell("nqueens trace 4 --format dot | awk '/solution/ { print $1 }'"), "n8\nn12\n");
  expect_output(shell("nqueens trace 4 --first --format dot | sed -n '1p;$p'"),
                "digraph queens {\n}\n");
}

Test(trace, a_failed_write_ends_a_huge_trace, .timeout = 60) {
  expect_refusal(shell("nqueens trace 30 > /dev/full"), 3, "cannot write");
  expect_refusal(shell("nqueens trace 30 --format dot > /dev/full"), 3, "cannot write");
}

Test(trace, refuses_a_bad_size) {
  expect_refusal(shell("nqueens trace 33 --format dot"), 2, "from 0 to 32");
}
