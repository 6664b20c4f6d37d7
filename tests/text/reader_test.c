// Grids and lists of columns, as people type and save them.
#include "reading.h"

Test(reader, takes_a_grid_however_it_is_typed) {
  const char *const forms[] = {
      FIRST_GRID,
      ".q..\n...q\nq...\n..q.",
      ".♛..\n...♕\n♛\uFE0F...\n··👑·\n",
      "-Q--\n---Q\nQ---\n--Q-\n",
      "_ Q _ _\n_ _ _ Q\nQ _ _ _\n_ _ Q _\n",
      "#Q##\n###Q\nQ###\n##Q#\n",
      "# Q # #\n# # # Q\nQ # # #\n# # Q #\n",
      "0Q00\n000Q\nQ000\n00Q0\n",
      "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n",
      "0100\n0001\n1000\n0010\n",
      "[0100, 0001, 1000, 0010]",
      "[0100,\n0001,\n1000,\n0010]\n",
      "0 Q . .\n. . 0 Q\nQ . . .\n0 0 Q .\n",
      ". Q . 0\n. . . Q\nQ . . 0\n. . Q .\n",
      "0|Q|.|0\n0|.|.|Q\nQ|.|.|0\n.|.|Q|.\n",
      "  .\tQ\t.\t.\n\t.\t.\t.\tQ\nQ\t\t.\t.\t.\n.\t.\tQ\t.\t\n",
      "0,1,0,0,\n0,0,0,1,\n1,0,0,0,\n0,0,1,0\n",
      ".;Q;.;.\n.;.;.;Q\nQ;.;.;.\n.;.;Q;.\n;;;\n;;;\n",
      ",Q,,\n,,,Q\nQ,,,\n,,Q,\n",
      ",Q,,\n,,,Q\nQ,,,\n,,Q,\n,,,\n",
      "\tQ\t\t\n\t\t\tQ\nQ\t\t\t\n\t\tQ\t\n",
      "| |Q| | |\n| | | |Q|\n|Q| | | |\n| | |Q| |\n",
      " |Q| | \n | | |Q\nQ| | | \n | |Q| \n",
      "|.|Q|.|.|\n|---|---|---|---|\n|.|.|.|Q|\n|Q|.|.|.|\n|.|.|Q|.|\n",
      "+-+-+-+-+\n| |Q| | |\n+-+-+-+-+\n| | | |Q|\n|Q| | | |\n| | |Q| |\n+-+-+-+-+\n",
      "┌───────┐\n│ │♛│ │ │\n│ │ │ │♛│\n│♛│ │ │ │\n│ │ │♛│ │\n└───────┘\n",
      "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]\n",
      ".Q.. ...Q Q... ..Q.",
      "[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]",
      "[\n  \".Q..\",\n  \"...Q\",\n  \"Q...\",\n  \"..Q.\"\n]\n",
      "['. Q . .', '. . . Q', 'Q . . .', '. . Q .']",
      "[\"0100\", \"0001\", \"1000\", \"0010\"]",
      "“.Q..”\n“...Q”\n“Q...”\n“..Q.”\n",
      "[[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]]",
      "[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]\n",
      "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]\n",
      "0.00,1.00,0.00,0.00\n0.00,0.00,0.00,1.00\n1.00,0.00,0.00,0.00\n0.00,0.00,1.00,0.00\n",
      "[['','Q','',''],['','','','Q'],['Q','','',''],['','','Q','']]",
      "\"\",\"Q\",\"\",\"\"\n\"\",\"\",\"\",\"Q\"\n\"Q\",\"\",\"\",\"\"\n\"\",\"\",\"Q\",\"\"\n",
      "\uFEFF.Q..\r\n...Q\r\nQ...\r\n..Q.\r\n",
      ".Q..\r...Q\rQ...\r..Q.\r",
      "\n\n.Q..\n\n...Q\n\nQ...\n\n..Q.\n\n\n",
      "# Nauck's [board]\n.Q.. # row 1\n# .Q..\n...Q\nQ...\n..Q.\n#",
      ("Solution 1 of 2, for n = 4:\n" FIRST_GRID),
      ("N = 4\n=====\n" FIRST_GRID),
      ("L\xf6sung f\xfcr vier Damen\n" FIRST_GRID),
      ("四皇后\n" FIRST_GRID),
      (",,,\nN = 4\n" FIRST_GRID),
      "Four queens,,,\n,,,\n0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0\n,,,\n",
  };
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
    expect_boards(forms[i], FIRST);
}

Test(reader, a_first_row_of_dashes_belongs_to_a_grid_that_has_dashes_too) {
  expect_boards("----\n.-Q-\n-..Q\nQ.--\n", "..../..Q./...Q/Q... ");
}

Test(reader, a_zero_fraction_is_not_more_squares) {
  expect_boards("0.0,1.0,0.0\n0.0,0.0,0.0\n0.0,0.0,0.0\n", ".Q./.../... ");
  expect_boards("2.0,4.0,1.0,3.0\n[1. 3. 0. 2.]\n", FIRST FIRST);
  expect_boards("2,0;4,0;1,0;3,0\n1,00\t3,00\t0,00\t2,00\n1,3,0,2;\n", FIRST FIRST FIRST);
  expect_boards("0.0,1.0,2.0\n0,1,0\n0,0,0\n0,0,0\n", ".Q./.../... ");
  expect_boards("2,0,3,1;\n3,1,2,0;\n", SECOND "...Q/.Q../..Q./Q... ");
  expect_boards("1.\n..\n", "Q./.. ");
}

Test(reader, takes_columns_however_they_are_typed) {
  const char *const forms[] = {"2 4 1 3",         "1 3 0 2\n",
                               "2,4,1,3,,\n",     "2; 4; 1; 3",
                               "\t2\t4\t1\t3\n",  "|2|4|1|3|",
                               "[1, 3, 0, 2]",    "(2 4 1 3)",
                               "{2,4,1,3}",       "\"2\",\"4\",\"1\",\"03\"",
                               "'2 4 1 3'",       "[\n 2,\n 4,\n 1,\n 3\n]\n",
                               "2\u00a04 1 ３\n", "Four queens\n\n2 4 1 3 # the first\n"};
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
    expect_boards(forms[i], FIRST);
}

Test(reader, refuses_utf16_and_names_the_cure) {
  expect_bytes("\xff\xfeQ\0\n", 6, NQ_INVALID, "iconv");
  expect_bytes("\0Q\0\n", 4, NQ_INVALID, "iconv");
}

Test(reader, takes_several_boards) {
  const char *const forms[] = {
      "2 4 1 3\n3 1 4 2\n",
      "[[2,4,1,3],[3,1,4,2]]",
      FIRST_GRID "\n" SECOND_GRID,
      FIRST_GRID "# next\n" SECOND_GRID,
      "Solution 1\n" FIRST_GRID "Solution 2\n" SECOND_GRID,
      "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]]",
      "[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]\n[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]\n",
      "[[\"0100\",\"0001\",\"1000\",\"0010\"],[\"0010\",\"1000\",\"0001\",\"0100\"]]",
  };
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
    expect_boards(forms[i], FIRST SECOND);
}

Test(reader, takes_unfinished_blocked_and_invalid_boards) {
  expect_boards("Q.x\n...\nX..\n", "Q.x/.../x.. ");
  expect_boards(",,\n,Q,x\n,,\n", ".../.Qx/... ");
  expect_boards("| | |\n| | |\n", "../.. ");
  expect_boards("---\n---\n--Q\n", ".../.../..Q ");
  expect_boards("2 . 3", ".Q./.../..Q ");
  expect_boards("2,,3", ".Q./.../..Q ");
  expect_boards("1 1 1", "Q../Q../Q.. ");
  expect_boards("1 1\n0 0", "QQ/.. ");
  expect_boards("1\n\nQ\n\n[[\"Q\"]]", "Q Q Q ");
}

Test(reader, refuses_with_the_line_and_the_cause) {
  const char *const cases[][2] = {
      {"", "no board"},
      {"\n# a comment\n[]\n", "no board"},
      {"Four queens\n", "no board"},
      {".Q..\n..Q\nQ...\n..Q.\n", "line 2: the row has 3 squares, but the first has 4"},
      {"\r\n.Q..\r\n...Q\r\nQ...\r\n", "line 2: the grid has 3 rows of 4 squares"},
      {".Q..\n...Q\nQ...\n\n" SECOND_GRID, "line 6: one row too many"},
      {FIRST_GRID SECOND_GRID, "line 5: one row too many"},
      {FIRST_GRID "3 1 4 2\n", "A file has one notation"},
      {"Q\nQ\n", "line 2: one row too many"},
      {"  Q \n    \n    \n    \n", "line 1: blanks round the grid may be squares"},
      {"2,4,1,3\n#N/A,1,4,2\n", "line 2: '#N/A'"},
      {",,\n,Q,\n,,\n,,\n", "blanks round the grid may be squares"},
      {"0 1 0 0\n2 4 1 3\n", "line 2: '2' is no part of a grid"},
      {".Q ..\n.. . Q\n", "line 2: '..'"},
      {".Q..\n..oQ\nQ...\n..Q.\n", "line 2: '..oQ' is no part of a grid"},
      {"oQoo\noooQ\nQooo\nooQo\n\n" FIRST_GRID, "line 1: 'oQoo'"},
      {"⬜♛⬜⬛\n⬛⬜⬛♛\n♛⬛⬜⬛\n⬛⬜♛⬜\n", "line 1: a character is no part of a grid"},
      {"\xb7Q\xb7\xb7\n\xb7\xb7\xb7Q\nQ\xb7\xb7\xb7\n\xb7\xb7Q\xb7\n", "iconv"},
      {"Q # . #\n# . # .\n", "line 1: '#' is no part"},
      {"Q # # #\n# # # #\n", "line 1: the grid has 1 row of 4"},
      {".Q..\n...Q\nand then\nQ...\n..Q.\n", "hold text"},
      {"Solution 1 2 3 4\n2 4 1 3\n", "line 1: 'Solution'"},
      {"Solution: QQ..\n" FIRST_GRID, "one row too many"},
      {"1 2 three 4\n2 4 1 3\n", "line 1: 'three'"},
      {"2 4 1 3x\n", "line 1: '3x' is no part of a list of columns"},
      {"2 4 -1 3\n", "'-1' is no part"},
      {"2 4 1.5 3\n", "'1.5' is no part"},
      {"2 4 1 3\n2 5 1 3\n", "line 2: column 5 is off the board"},
      {"2 4 1 4294967299\n", "column 1000000000 or more is off the board"},
      {"2513\n", "column 5 is off the board"},
      {"2 4 0 3\n", "0 appears beside the last column"},
      {"2 0 0 0\n", "0 appears more than once"},
      {"0\n", "it may be a grid"},
      {"2 4 1 3\n\x01", "line 2: control character 1"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    expect_refused(cases[i][0], cases[i][1]);
}

static int stop_at_once(const nq_position *position, void *line) {
  *(uint64_t *)line += position->line;
  return 1;
}

Test(reader, stops_when_the_callback_says_so) {
  const char text[] = "\n\n" FIRST_GRID "\n" SECOND_GRID;
  FILE *stream = stream_of(text, strlen(text));
  uint64_t line = 0;
  cr_expect_eq(nq_read_positions(stream, stop_at_once, &line, NULL), NQ_OK);
  cr_expect_eq(line, 3);
  fclose(stream);
}

Test(reader, a_failed_read_is_no_end_of_input) {
  FILE *stream = fopen("/dev/null", "w");
  cr_assert_not_null(stream);
  uint64_t line = 0;
  cr_expect_eq(nq_read_positions(stream, stop_at_once, &line, NULL), NQ_IO_ERROR);
  cr_expect_eq(nq_read_positions(stream, NULL, NULL, NULL), NQ_INVALID);
  fclose(stream);
}
