#include "support/shell.h"

Test(check, reads_a_file_or_standard_input) {
  expect_output(shell("echo 2 4 1 3 > a; nqueens check a; nqueens check - < a; nqueens check < a"),
                "valid: 1 board\nvalid: 1 board\nvalid: 1 board\n");
}

Test(check, names_the_board_the_queens_and_their_line) {
  const Run run =
      shell("printf '2 4 1 3\\n2 4 1 2\\n1 3 4 2\\n2 4 3 1\\n2 4 . 3\\n' | nqueens check");
  cr_expect_eq(run.code, 1);
  cr_expect_str_eq(run.out,
                   "board 2 (line 2): the queens at 1,2 and 4,2 share column 2\n"
                   "board 3 (line 3): the queens at 2,3 and 3,4 share the diagonal r - c = -1\n"
                   "board 4 (line 4): the queens at 2,4 and 3,3 share the diagonal r + c = 6\n"
                   "board 5 (line 5): row 3 has no queen\n"
                   "invalid: 4 of 5 boards\n");
  expect_saying(shell("echo Q.Q ... ... | nqueens check"), 1, "1,1 and 1,3 share row 1");
}

Test(check, partial_draws_the_safe_squares) {
  const char drawing[] = "board 1 (line 1): valid so far, with 1 of 4 queens\n"
                         "xQxx\nxxx.\n.x.x\n.xx.\n";
  expect_output(shell("printf '.Q..\\n....\\n....\\n..x.\\n' | nqueens check --partial"), drawing);
  expect_output(shell("echo 2 . . . | nqueens check --partial | nqueens list --board -"),
                "2 4 1 3\n");
  expect_saying(shell("echo 2 3 . . | nqueens check --partial"), 1, "1,2 and 2,3");
}

Test(check, a_board_that_was_not_read_is_never_a_pass) {
  expect_refusal(shell("printf '2 4 1 3\\n3 1 4 z\\n' | nqueens check"), 2,
                 "standard input: line 2: 'z'");
  expect_refusal(shell("nqueens list 3 --format json | nqueens check"), 2, "no board");
  expect_refusal(shell("nqueens solve 8 --format svg | nqueens check"), 2, "line ");
  expect_refusal(shell("nqueens check"), 2, "no board");
  expect_refusal(shell("nqueens check missing"), 2, "cannot open 'missing'");
  expect_refusal(shell("nqueens check ."), 2, "folder");
  expect_refusal(shell("nqueens check a b"), 2, "one file");
}

Test(check, input_past_the_limits_is_refused, .timeout = 120) {
  expect_refusal(shell("nqueens check /dev/zero"), 2, "not UTF-8 text");
  expect_refusal(shell("nqueens check < <(yes a | tr -d '\\n')"), 2, " 1000000 characters");
  expect_refusal(shell("nqueens check < <(yes \"$(printf '.%%.0s' {0..10000})\")"), 2,
                 "line 1: the board is larger than the limit of 10000 by 10000");
  expect_refusal(shell("nqueens check < <(yes . | tr -d '\\n')"), 2, "limit of 10000 ");
  expect_refusal(shell("nqueens check < <(yes 2 | tr '\\n' ' ')"), 2, "limit of 20000000 ");
  expect_refusal(shell("nqueens check < <(yes \"$(printf 'x%%.0s' {1..10000})\")"), 2,
                 "line 2001: it passes the limit of 20000000 ");
}

Test(check, a_failed_write_ends_endless_input, .timeout = 60) {
  expect_refusal(shell("nqueens check < <(yes 1 2 3 4) > /dev/full"), 3, "cannot write");
  expect_refusal(shell("echo 2 4 1 3 | nqueens check > /dev/full"), 3, "cannot write");
}

Test(check, says_how_many_lines_it_skipped) {
  const Run run = shell("printf 'Answers\\n\\nq = [2,4,1,3] ? ;\\n-----\\n# "
                        "mine\\n3142\\n=====\\nyes\\n' | nqueens check");
  expect_output(run, "valid: 2 boards\n");
  cr_expect_str_eq(run.err, "nqueens: skipped 4 lines without a board\n");
  cr_expect_str_empty(shell("printf '+-+\\n|Q|\\n+-+\\n' | nqueens check").err);
  expect_saying(shell("echo .X.. ...X X... ..X. | nqueens check"), 1, "your queens, write Q");
}

Test(check, all_demands_each_solution_once) {
  expect_output(shell("nqueens list 11 | tac | nqueens check --all"),
                "valid: 2680 boards, all the solutions for n = 11\n");
  const char *const cases[][2] = {
      {"nqueens list 8 | sed 5,7d", "missing: 3 of the solutions for n = 8\n  2 4 6 8 3 1 7 5\n  2 "
                                    "5 7 1 3 8 6 4\n  2 5 7 4 1 8 6 3\n"},
      {"echo 5 3 1 4 2", "missing: 9 of the solutions for n = 5\n  1 3 5 2 4\n  1 4 2 5 3\n  2 4 1 "
                         "3 5\n  2 5 3 1 4\n  3 1 4 2 5\n"},
      {"nqueens list 8; echo 04752613",
       "board 93 (line 93): it repeats the solution on line 1\nrepeated: 1 of 93 boards\n"},
      {"echo 2413; echo 2413", "board 2 (line 2): it repeats the solution on line 1\nrepeated: 1 "
                               "of 2 boards\nmissing: 1 of the solutions for n = 4\n  3 1 4 2\n"},
      {"nqueens list 4; echo 13524",
       "board 3 (line 3): it has 5 rows, but the first board has 4\ninvalid: 1 of 3 boards\n"},
      {"nqueens list 4; echo 2 4 . 3",
       "board 3 (line 3): row 3 has no queen\ninvalid: 1 of 3 boards\n"},
      {"nqueens solve 27", "missing: 234907967154122527 of the solutions for n = 27\n"},
      {"nqueens solve 300 | tee b; echo; rev b",
       "missing: nearly all of the solutions for n = 300\n"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    const Run run = shell("(%s) | nqueens check --all", cases[i][0]);
    cr_expect_eq(run.code, 1, "%s", run.command);
    cr_expect_str_eq(run.out, cases[i][1]);
  }
  expect_refusal(shell("echo Q | nqueens check --all --partial"), 2, "cannot go with");
}
