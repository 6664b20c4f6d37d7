#include "support/shell.h"

#include "nqueens.h"

Test(solve, writes_each_format) {
  expect_output(shell("nqueens solve 4"), ".Q..\n...Q\nQ...\n..Q.\n");
  expect_output(shell("nqueens solve 4 --format columns"), "2 4 1 3\n");
  expect_output(shell("nqueens solve 4 --format matrix"), "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n");
  expect_output(shell("nqueens solve 4 --format json"), "[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]\n");
  expect_output(shell("nqueens solve 0 --format json --method construct"), "[]\n");
}

// https://oeis.org/A141843
Test(solve, gives_the_published_first_solutions) {
  expect_output(shell("for n in 1 {4..12}; do nqueens solve $n --format columns; done"),
                "1\n2 4 1 3\n1 3 5 2 4\n2 4 6 1 3 5\n1 3 5 7 2 4 6\n1 5 8 6 3 7 2 4\n"
                "1 3 6 8 2 4 9 7 5\n1 3 6 8 10 5 9 2 4 7\n1 3 5 7 9 11 2 4 6 8 10\n"
                "1 3 5 8 10 12 6 11 2 7 9 4\n");
}

Test(solve, finds_the_same_first_solution_as_the_backtrack_engine) {
  expect_output(
      shell("for n in {13..27}; do nqueens solve $n --format columns; done"),
      shell("for n in {13..27}; do nqueens list $n --limit 1 --engine backtrack; done").out);
  // From `list 32 --limit 1 --engine backtrack`, which is too slow to repeat here.
  expect_output(shell("nqueens solve 32 --format columns"),
                "1 3 5 2 4 9 11 13 15 6 18 24 26 30 25 31 28 32 27 29 16 19 10 8 17 12 21 7 14 23 "
                "20 22\n");
}

// The library writes the boards, since two thousand processes are slow under a sanitizer.
Test(solve, every_construction_up_to_2000_passes_check) {
  FILE *file = fopen(scratch("all"), "w");
  cr_assert_not_null(file);
  for (int n = 4; n <= 2000; n++)
    for (int row = 1; row <= n; row++)
      fprintf(file, "%d%c", nq_construct(n, row), row < n ? ' ' : '\n');
  cr_assert_eq(fclose(file), 0);
  expect_output(shell("nqueens check all"), "valid: 1997 boards\n");
  expect_output(
      shell("for n in {4..40} 2000; do nqueens solve $n --method construct --format columns; "
            "done | cmp - <(sed -n '1,37p;$p' all)"),
      "");
}

Test(solve, ten_million_queens_pass_check) {
  expect_output(shell("nqueens solve 10000000 --format columns | nqueens check --partial"),
                "board 1 (line 1): valid, with 10000000 of 10000000 queens\n");
}

Test(solve, every_text_format_passes_check) {
  expect_output(shell("for n in 1 4 20 33 500; do for f in board columns matrix json; do "
                      "nqueens solve $n --format $f | nqueens check; done; done | uniq -c | xargs"),
                "20 valid: 1 board\n");
}

Test(solve, a_billion_queens_stream, .timeout = 60) {
  expect_output(shell("head -c 8 < <(nqueens solve 1000000000 --format columns)"), "2 4 6 8 ");
  expect_refusal(shell("nqueens solve 1000000000 --format columns > /dev/full"), 3, "cannot write");
  expect_refusal(shell("nqueens solve 10000 --format matrix > /dev/full"), 3, "cannot write");
}

Test(solve, the_svg_has_a_queen_on_each_square_of_the_solution_and_no_text) {
  expect_output(shell("nqueens solve 4 --format svg | grep -E '<(use|text)'"),
                "<use xlink:href=\"#queen\" x=\"40\" y=\"0\"/>\n"
                "<use xlink:href=\"#queen\" x=\"120\" y=\"40\"/>\n"
                "<use xlink:href=\"#queen\" x=\"0\" y=\"80\"/>\n"
                "<use xlink:href=\"#queen\" x=\"80\" y=\"120\"/>\n");
  expect_output(
      shell("nqueens solve 8 --format svg | cmp - \"$SOURCE\"/docs/images/eight-queens.svg"), "");
}

Test(solve, says_when_there_is_no_solution) {
  for (int n = 2; n <= 3; n++) {
    expect_refusal(shell("nqueens solve %d", n), 1, "no solution");
    expect_refusal(shell("nqueens solve %d --method construct", n), 1, "no solution");
  }
}

Test(solve, refuses_what_it_cannot_do) {
  const char *const cases[][2] = {
      {"1000000001", "from 0 to 1000000000"},
      {"33 --method first", "--method first goes up to 32"},
      {"65 --place 1,1", "--block goes up to 64"},
      {"65 --method any", "--method any goes up to 64"},
      {"8 --place 1,40", "off the board"},
      {"40 --place 41,1", "square 41,1 is off the board"},
      {"64 --place 1,1 --place 64,64", "attack each other along a diagonal"},
      {"8 --method construct --place 1,1", "cannot take placed queens"},
      {"10001", "board goes up to 10000; use --format columns"},
      {"10001 --format matrix", "up to 10000"},
      {"10001 --format json", "up to 10000"},
      {"1001 --format svg", "up to 1000;"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    expect_refusal(shell("nqueens solve %s", cases[i][0]), 2, cases[i][1]);
}

Test(solve, any_completes_a_large_puzzle_the_same_way_each_time) {
  expect_output(
      shell(
          "nqueens solve 64 --place 64,1 --place 2,64 --format columns | tee one | nqueens check; "
          "nqueens solve 64 --place 64,1 --place 2,64 --format columns --method any | cmp - one; "
          "cut -d' ' -f2,64 one"),
      "valid: 1 board\n64 1\n");
  expect_output(
      shell("nqueens solve 50 > b; tr . x < b | tr Q . | nqueens solve --board - | cmp - b"), "");
  expect_output(shell("printf 'letting n = 4\\nletting blocks = [[1,2]]' | nqueens solve --board - "
                      "--method any --format columns"),
                "3 1 4 2\n");
  expect_refusal(shell("nqueens solve 40 | sed '40s/./x/g' | nqueens solve --board -"), 1,
                 "no solution");
  expect_refusal(shell("nqueens solve 40 | nqueens list --board -"), 2, "only solve goes further");
  expect_refusal(shell("echo a1 b3 d2 | nqueens solve --board -"), 2, "put its size before");
}

Test(solve, a_time_limit_stops_every_method, .timeout = 60) {
  expect_refusal(shell("nqueens solve 32 --time-limit 0.000001s"), 4, "time limit");
  expect_saying(shell("nqueens solve 1000000000 --format columns --time-limit 0.01s > /dev/null"),
                4, "cut short");
  expect_saying(shell("nqueens list 24 --time-limit 0.01s --format json | tail -c 2"), 4, "]\n");
  expect_output(shell("nqueens solve 4 --time-limit 1h --format columns"), "2 4 1 3\n");
}
