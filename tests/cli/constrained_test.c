#include "support/shell.h"

Test(constrained, naucks_puzzle_has_two_solutions) {
  const char *const engines[] = {"auto", "bitmask", "backtrack", "permutation"};
  for (size_t i = 0; i < 4; i++) {
    expect_output(shell("nqueens 8 --place 4,2 --place 5,4 --engine %s", engines[i]), "2\n");
    expect_output(shell("nqueens list 8 --place 4,2 --place 5,4 --engine %s", engines[i]),
                  "3 6 8 2 4 1 7 5\n6 3 7 2 4 8 1 5\n");
  }
  expect_output(shell("nqueens solve 8 --place 4,2 --place 5,4 --format columns"),
                "3 6 8 2 4 1 7 5\n");
}

Test(constrained, a_board_gives_the_size_and_adds_to_the_placed_queens) {
  const char board[] = "x....\n.....\n.....\n.....\n....Q\n";
  write_file("board", board, strlen(board));
  expect_output(shell("nqueens --board board; nqueens 5 --board - < board"), "2\n2\n");
  expect_output(shell("nqueens list --board board"), "2 4 1 3 5\n3 1 4 2 5\n");
  expect_output(shell("nqueens solve --board board --place 1,3 --format columns"), "3 1 4 2 5\n");
  expect_output(shell("echo .x.. .... .... .... | nqueens list --board -"), "3 1 4 2\n");
}

Test(constrained, a_board_without_a_solution_is_a_result_except_for_solve) {
  expect_output(shell("nqueens 4 --place 1,1"), "0\n");
  expect_output(shell("nqueens list 4 --place 1,1"), "");
  expect_refusal(shell("nqueens solve 4 --place 1,1"), 1, "no solution");
}

static bool in_empty_column(int row, int column) {
  (void)row;
  return column == 31;
}

static bool crowds_late_rows(int row, int column) { // 16 rows share 15 columns
  return row >= 16 && column >= 15;
}

static bool is_dark(int row, int column) { // the light squares have 31 falling diagonals
  return (row + column) % 2;
}

static bool in_rising_corners(int row, int column) { // 31 rising diagonals are left
  return row + column < 16 || row + column > 46;
}

static bool pins_last_rows_to_a_diagonal(int row, int column) {
  return row >= 30 && column != row;
}

// A search in row order would not finish any of these.
Test(constrained, hopeless_large_boards_fail, .timeout = 60) {
  bool (*const rules[])(int, int) = {in_empty_column, crowds_late_rows, is_dark, in_rising_corners,
                                     pins_last_rows_to_a_diagonal};
  for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
    char board[32 * 33];
    for (int at = 0; at < 32 * 33; at++)
      board[at] = (char)(at % 33 == 32 ? '\n' : rules[i](at / 33, at % 33) ? 'x' : '.');
    write_file("board", board, sizeof board);
    expect_refusal(shell("nqueens solve --board board"), 1, "no solution");
  }
}

Test(constrained, queens_in_the_last_rows_of_a_large_board_are_kept, .timeout = 60) {
  expect_output(shell("nqueens solve 32 --place 32,1 --place 31,3 --format columns | tee found | "
                      "nqueens check && cut -d' ' -f31- found"),
                "valid: 1 board\n3 1\n");
}

Test(constrained, bad_constraints_are_named) {
  expect_output(shell("echo QQ .. > attack; nqueens list 4 > two; nqueens solve 65 > large; "
                      "echo x. .. > blocked; printf '..\\n.\\n' > ragged; nqueens solve 32 "
                      "--method construct | sed 's/./|&/g; s/$/|/; s/[.]/ /g' | nqueens --board -"),
                "1\n");
  const char *const cases[][2] = {
      {"8 --place 1,1 --place 3,3", "1,1 and 3,3 attack each other"},
      {"8 --place 9,1", "9,1 is off the board"},
      {"--board attack", "1,1 and 1,2 attack each other"},
      {"--board blocked --place 1,1", "blocked square"},
      {"8 --board blocked", "is 2 by 2"},
      {"--board two", "two: line 2: a second board"},
      {"--board large", "limit of 64 by 64"},
      {"--board ragged", "ragged: line 2: "},
      {"--board /dev/null", "no board"},
      {"--board missing", "cannot open"},
  };
  const char *const commands[] = {"count", "list", "solve"};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    for (size_t j = 0; j < 3; j++)
      expect_refusal(shell("nqueens %s %s", commands[j], cases[i][0]), 2, cases[i][1]);
  expect_refusal(shell("nqueens 29 --place 1,1 --engine checkerboard"), 2, "28");
  expect_refusal(shell("nqueens 8 --place 1,1 --unique"), 2, "cannot take");
}

Test(constrained, a_spreadsheets_blank_line_may_be_wider_than_any_board) {
  expect_output(shell("printf '%%040d\\n2,,1,3\\n' 0 | tr 0 , | nqueens list --board -"),
                "2 4 1 3\n");
  expect_refusal(shell("printf '%%032d\\n' $(seq 33) | tr 0-9 , | nqueens --board -"), 2,
                 "limit of 32 ");
}
