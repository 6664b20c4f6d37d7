// What other programs print. Each form is tried with a solution, and with a board that is none.
#include "reading.h"

#include "base/bits.h"

#define CLASH ".Q../...Q/..Q./Q... "

// In a form, %A to %D are the rows' columns from 1, %a to %d the same from 0, and %E to %H their
// files. %1 to %4 are the rows, with the form's first character for each empty square and its
// second between squares; ^ is nothing.
static void fill_in(const char *form, const int columns[4], char *text) {
  const char empty = *form++, between = *form++;
  for (; *form; form++) {
    if (*form != '%' || *++form == '%')
      *text++ = *form;
    else if (*form >= 'a')
      *text++ = (char)('0' + columns[*form - 'a'] - 1);
    else if (*form >= 'A')
      *text++ = (char)((*form >= 'E' ? 'a' - 1 : '0') + columns[(*form - 'A') % 4]);
    else
      for (int column = 1; column <= 4; column++) {
        *text++ = (char)(column != columns[*form - '1'] ? empty : empty == '0' ? '1' : 'Q');
        *text = between;
        text += column < 4 && between != '^';
      }
  }
  *text = '\0';
}

static void expect_forms(const char *const *forms, size_t count, int boards) {
  for (size_t i = 0; i < count; i++) {
    char text[ROOM];
    fill_in(forms[i], (int[]){2, 4, 1, 3}, text);
    expect_boards(text, boards == 1 ? FIRST : FIRST FIRST);
    fill_in(forms[i], (int[]){2, 4, 3, 1}, text);
    expect_boards(text, boards == 1 ? CLASH : CLASH CLASH);
  }
}

#define EXPECT_EACH(boards, ...)                                                                   \
  do {                                                                                             \
    const char *const forms[] = {__VA_ARGS__};                                                     \
    expect_forms(forms, COUNT_OF(forms), boards);                                                  \
  } while (0)

Test(programs, minizinc) {
  EXPECT_EACH(1, "  q = [%A, %B, %C, %D];\n----------\n==========\n",
              "  n = 4;\nq = array1d(1..4, [%A, %B, %C, %D]);\n----------\n",
              "  q = [0: %a, 1: %b, 2: %c, 3: %d];\n----------\n",
              "0,board = \n[| %1\n | %2\n | %3\n | %4\n |];\n----------\n",
              ". 4 queens, CP version:\n%1 \n%2 \n%3 \n%4 \n----------\n%% time elapsed: 0.05 s\n",
              "  %%%%%%mzn-stat: nodes=17\n{\n  \"q\" : [%A, %B, %C, %D]\n}\n----------\n",
              "  Running queens.mzn\n[%A, %B, %C, %D]\n----------\nFinished in 150msec.\n");
  EXPECT_EACH(2, ".^%1\n%2\n%3\n%4\n----------\n%1\n%2\n%3\n%4\n----------\n==========\n");
}

Test(programs, or_tools) {
  EXPECT_EACH(2, "_ Solution 0, time = 0.0021 s\n%1 \n%2 \n%3 \n%4 \n\nSolution 1, time = 0.003 s\n"
                 "%1 \n%2 \n%3 \n%4 \n\n\nStatistics\n  conflicts      : 1,234,567\n"
                 "  - branches : 62\n  wall time      : 0.0154 s\n  solutions found: 2\n");
}

Test(programs, clingo) {
  EXPECT_EACH(2,
              "  clingo version 5.4.0\nReading from queens.lp\nSolving...\nAnswer: 1\n"
              "queen(3,%C) queen(1,%A) queen(2,%B) queen(4,%D)\nAnswer: 2 (Time: 0.002s)\n"
              "q(1,%A) q(2,%B) q(4,%D) q(3,%C)\nSATISFIABLE\n\nModels       : 2+\n"
              "Time         : 0.003s (Solving: 0.00s 1st Model: 0.00s Unsat: 0.00s)\n",
              "  {q(1,%A), q(2,%B), q(3,%C), q(4,%D)}\n{q(1,%A), q(2,%B), q(3,%C), q(4,%D)}\n",
              "  at(1,%A) at(2,%B) at(3,%C) at(4,%D)\nat(1,%A) at(2,%B) at(3,%C) at(4,%D)\n");
  EXPECT_EACH(
      1, "  row(1) row(2) queen(1,%A) col(3) queen(2,%B) queen(3,%C) queen(4,%D) col(4)\n",
      "  queen(1,%A).\nqueen(2,%B).\nqueen(3,%C). %% here\nqueen(4,%D).\n",
      "  queen(1, %A). queen(2, %B). queen(3, %C). queen(4, %D).\n",
      "  {\n \"Value\": [\n  \"q(1,%A)\", \"q(2,%B)\",\n \"q(3,%C)\", \"q(4,%D)\"\n ]\n}\n");
}

Test(programs, prolog) {
  EXPECT_EACH(2, "  ?- queens([1,2,3,4], Qs).\nQs = [%A, %B, %C, %D] ;\nQs = [%A, %B, %C, %D] .\n",
              "  | ?- queens(4,Q).\n\nQ = [%A,%B,%C,%D] ? ;\n\nQ = [%A,%B,%C,%D] ? ;\n\nno\n",
              "     Qs = [%A,%B,%C,%D]\n;  Qs = [%A,%B,%C,%D]\n;  false.\n",
              "  S = [1/%A, 2/%B, 3/%C, 4/%D] ;\nS = [1/%A,2/%B,3/%C,4/%D].\n");
  EXPECT_EACH(1,
              ("  %% 12,345 inferences, 0.002 CPU in 0.002 seconds (99%% CPU, 6172500 Lips)\n"
               "N = 4,\nQs = [%A, %B, %C, %D].\n"),
              "  [%A,%B,%C,%D].\ntrue.\n", "  [1-%A,2-%B,3-%C,4-%D]\n",
              "  Qs = [q(4, %D), q(3, %C), q(2, %B), q(1, %A)].\n",
              "  Qs = [%A, %B,\n  %C, %D].\n");
}

Test(programs, python) {
  EXPECT_EACH(1, "  [(0, %a), (1, %b), (2, %c), (3, %d)]\n",
              "  {(3, %C), (1, %A), (4, %D), (2, %B)}", "  [[0, %a], [1, %b], [2, %c], [3, %d]]",
              "  queens = [(1, %A),\n (2, %B),\n (3, %C),\n (4, %D)]",
              "  [\n [\n  0,\n  %a\n ],\n [\n  1,\n  %b\n ],\n [2, %c],\n [3, %d]\n]\n",
              "  {0: %a, 1: %b, 2: %c, 3: %d}\n",
              "  {\"1\": %A,\n \"2\": %B,\n \"3\": %C,\n \"4\": %D}\n",
              "  array([%a, %b, %c, %d])\n", "0,array([[%1],\n  [%2],\n  [%3],\n  [%4]])\n",
              "  {\"n\": 4, \"columns\": [%A, %B, %C, %D], \"seconds\": 0.1}",
              "0    0 1 2 3\n0  %1\n1  %2\n2  %3\n3  %4\n", "0,,0,1,2,3\n0,%1\n1,%2\n2,%3\n3,%4\n");
  EXPECT_EACH(
      2, "  [[(0,%a),(1,%b),(2,%c),(3,%d)],[(0,%a),(1,%b),(2,%c),(3,%d)]]",
      "  all = [[(1,%A),(2,%B),(3,%C),(4,%D)], [(1,%A),(2,%B),(3,%C),(4,%D)]]",
      "  [{0: %a, 1: %b, 2: %c, 3: %d}, {0: %a, 1: %b, 2: %c, 3: %d}]",
      "  solutions = [[%a, %b, %c, %d], [%a, %b, %c, %d]]\n2\n",
      ".^Input: n = 4\nOutput: [[\"%1\",\"%2\",\"%3\",\"%4\"],[\"%1\",\"%2\",\"%3\",\"%4\"]]\n");
}

Test(programs, numbered_lists) {
  EXPECT_EACH(2, "  Solution 1: %A %B %C %D\nSolution #2: [%a, %b, %c, %d] (0.1 s)\n",
              "  1: %A %B %C %D\n2) %A %B %C %D\n", "  1. %A %B %C %D\n2 [%A,%B,%C,%D]\n",
              "  [4]  %A, %B, %C, %D;\n[1] %A %B %C %D\n", "  %A%B%C%D\n%a%b%c%d\n2\n0.0123\n",
              "  Solution 1: (1,%A) (2,%B) (3,%C) (4,%D)\nSolution 2: (1,%A) (2,%B) (3,%C) (4,%D)",
              "  1 %A\n2 %B\n3 %C\n4 %D\n\n(0,%a)\n(1,%b)\n(2,%c)\n(3,%d)\n");
  EXPECT_EACH(1, "  4\nThe columns are: %A, %B, %C, %D.\n",
              "  row,column\n\"1\",\"%A\"\n\"2\",\"%B\"\n\n,\n3,%C\n---\n4,%D\n",
              "  List(%A, %B, %C, %D)\n",
              "  Queen 1 at (1, %A)\nQueen 2 at (2, %B)\nQueen 3 at (3, %C)\nQueen 4 at (4, %D)\n");
}

Test(programs, numbers_that_count_the_boards) {
  EXPECT_EACH(2, "  1\n%A %B %C %D\n2\n%A %B %C %D\n", ".^0\n%1\n%2\n%3\n%4\n1\n%1\n%2\n%3\n%4\n",
              "  r1,r2,r3,r4\n%A,%B,%C,%D\n%A,%B,%C,%D\n",
              "  c0 c1 c2 c3\n%a %b %c %d\n%a %b %c %d\n",
              "  Q1;Q2;Q3;Q4\n%A;%B;%C;%D\n%A;%B;%C;%D\n");
  const char *const numbered[] = {"1 2 4 1 3\n2 3 1 4 2\n", ",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1\n",
                                  "id,x1,x2,x3,x4\n1,2,4,1,3\n2,3,1,4,2\n",
                                  "0\t2 4 1 3\n1\t3 1 4 2\n"};
  for (size_t i = 0; i < COUNT_OF(numbered); i++)
    expect_boards(numbered[i], FIRST SECOND);
  expect_boards("1 2 4 3 1\n2 3 1 4 2\n", CLASH SECOND);
  // These only seem to count.
  expect_boards("0 2 4 1 3\n1 3 0 2 4\n",
                "Q..../..Q../....Q/.Q.../...Q. .Q.../...Q./Q..../..Q../....Q ");
  expect_boards("1\n2 4 1 3\n3 1 4 2\n", "Q " FIRST SECOND);
  expect_boards("a1, a2, a3\n", "Q../Q../Q.. ");
}

Test(programs, lists_of_other_numbers_stay_prose) {
  EXPECT_EACH(1, "  Solution 1/2\n[2026-03-01 10:30:00] found [%A,%B,%C,%D]\n");
  EXPECT_EACH(1, "  times = [0.12, 0.5, 1.0]\nq = [%A,%B,%C,%D]\nload: 0.52, 0.58, 0.59\n",
              "  29 Dec 2026 05:16:43\nup to n = 8\n%A %B %C %D\nSolutions: 1 of 2\n",
              "  q = [%A.0, %B.0, %C.0, %D.0]\nnodes: 1,234,567,890\nshape = (4, 4)\n");
}

Test(programs, chess) {
  EXPECT_EACH(
      1, "  %E4 %F3 %G2 %H1\n", "  Q%H1, Q%G2, Q%F3, Q%E4\n", "  ♛%E4\n♛%F3\n♛%G2\n♛%H1\n",
      "  Solution 1: ['%E4', '%F3', '%G2', '%H1']\n", "  Queens on %E4, %F3, %G2, %H1.\n",
      ".^%1/%2/%3/%4\n", ".   a b c d\n4 %1 4\n3 %2 3\n2 %3 2\n1 %4 1\n  a b c d\n",
      ".   +---------+\n4 | %1 |\n3 | %2 |\n2 | %3 |\n1 | %4 |\n  +---------+\n    A B C D\n");
  expect_boards("1Q2/3Q/Q3/2Q1 w - - 0 1\n[FEN \"1q2/3q/2q1/q3 b - - 0 1\"]\n", FIRST CLASH);
}

Test(programs, frames_rules_and_labels) {
  EXPECT_EACH(1, ".^Board\n----\n%1\n%2\n%3\n%4\n----\nFound 1 in all\n",
              "-^Board\n----\n%1\n%2\n%3\n%4\n----\n", "_| _ _ _ _\n|%1|\n|%2|\n|%3|\n|%4|\n",
              " |---------\n|%1|\n---------\n|%2|\n---------\n|%3|\n---------\n|%4|\n---------\n",
              " | --- --- --- ---\n|%1|\n --- --- --- ---\n|%2|\n|%3|\n|%4|\n --- --- --- ---\n",
              ".   1 2 3 4\n1 %1\n2 %2\n3 %3\n4 %4\n", ". 0 1 2 3\n%1\n%2\n%3\n%4\n",
              ". 0 %1\n1 %2\n2 %3\n3 %4\n\n  0 1 2 3\n", "0 4 %1\n3 %2\n2 %3\n1 %4\n",
              ". Row 1: %1\nRow 2: %2\nRow 3: %3\nRow 4: %4\n",
              ". A | %1\nB | %2\nC | %3\nD | %4\n",
              " |   1 2 3 4\n  +-+-+-+-+\n1 |%1|\n  +-+-+-+-+\n2 |%2|\n3 |%3|\n4 |%4|\n",
              "* %1\n%2\n%3\n%4\n", ". 4 x 4\n--- 1 ---\n%1  4\n%2  3\n%3  2\n%4  1\n",
              ". 1)\n%1 1\n%2 2\n%3 3\n%4 4\n",
              " || |a|b|c|d|\n|---|---|\n| 4 |%1|\n| 3 |%2|\n| 2 |%3|\n| 1 |%4|\n",
              ".^  1234\n1 %1\n2 %2\n3 %3\n4 %4\n", ".^*********\n%1\n%2\n%3\n%4\n~~~~~~~~~\n");
}

Test(programs, one_to_n_is_a_board_unless_it_labels_a_grid) {
  expect_boards("1 2 3 4\n2 4 1 3\n", "Q.../.Q../..Q./...Q " FIRST);
  expect_boards("0 1 2 3 4\n0 2 4 1 3\n",
                "Q..../.Q.../..Q../...Q./....Q Q..../..Q../....Q/.Q.../...Q. ");
  expect_boards("1 2 3\n\nQ . .\n. . .\n. . .\n", "Q../.../... ");
  expect_refused("1 2 3 4 5\n" FIRST_GRID, "line 2: the board has n = 4, but n = 5");
}

Test(programs, numpy_pandas_r_and_octave) {
  EXPECT_EACH(1, "  [np.int64(%a), np.int64(%b), np.int64(%c), np.int64(%d)]\n",
              "  %A.000000e+00 %B.000000e+00 %C.000000e+00 %D.000000e+00\n", "  [%a %b\n %c %d]\n",
              "  %a\n%b\n%c\n%d\n", "  ,0\n0,%A\n1,%B\n2,%C\n3,%D\n",
              "  v =\n\n   %A   %B   %C   %D\n",
              "  0    %a\n1    %b\n2    %c\n3    %d\ndtype: int64\n", "  [%A;%B;%C;%D]\n",
              "  ,row,col\n0,0,%a\n1,1,%b\n2,2,%c\n3,3,%d\n", "  [1] %A %B %C %D\n",
              "  array([%a, %b, %c, %d], dtype=int32)\nTrue\n", "0 [%1;\n %2;\n %3;\n %4]\n",
              "0      [,1] [,2] [,3] [,4]\n[1,] %1\n[2,] %2\n[3,] %3\n[4,] %4\n",
              "  [Q_3 = %C,\n Q_1 = %A,\n Q_4 = %D,\n Q_2 = %B]\n");
  EXPECT_EACH(2, "  [%A %B %C %D;%A %B %C %D]\n", "  %a\n%b\n%c\n%d\n\n%a\n%b\n%c\n%d\n",
              "       [,1] [,2] [,3] [,4]\n[1,] %A %B %C %D\n[2,] %A %B %C %D\n",
              "  \"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",%A,%B,%C,%D\n\"2\",%A,%B,%C,%D\n");
}

Test(programs, unfinished_and_tiny_lists) {
  expect_boards("[(1,2),(2,4),(4,3)]", ".Q../...Q/..../..Q. ");
  expect_boards("n = 4\nqueen(1,2)\n", ".Q../..../..../.... ");
  expect_boards("letting n = 3\nletting blocks = [[1,1],\n[2,3],\n]", "x../..x/... ");
  expect_boards("n = 3\nblock(1,1). block(2,3).\nqueen(3,2).\n", "x../..x/.Q. ");
  expect_boards("queen(1,1)\n", "Q ");
  expect_boards("q = [1];\n", "Q ");
  expect_boards("$ seeds 1 2 3\nletting n be 2\nletting blocks be [[1,2]]\n", ".x/.. ");
  expect_boards("Board size (8, 8)\n\nfrom (1,1) to (8,8) on 12/25/2024 at 10:30\n2413\n", FIRST);
}

Test(programs, what_is_uncertain_is_refused) {
  const char *const cases[][2] = {
      {"Qs = [1, 5, 8, 6, 3, 7, 2, 4, 9|...].", "line 1: '...' is no part of a list of columns"},
      {"q(1,2) q(2,x) q(3,1) q(4,3)",
       "line 1: a part of a board stands before a sign or a bracket"},
      {"[(1,2),\n(2,4),\n(3,1,1),\n(4,3)]",
       "line 1: a part of a board stands before a sign or a bracket"},
      {"q(1,y) q(2,4) q(3,1) q(4,3)", "line 1: "},
      {"queen(1,2) queen(2,4) queen(3,1) queen(4,", "line 1: a bracket is never closed"},
      {"queen(1,2) hit(2,4) queen(3,1) queen(4,3)", "line 1: 'hit' is no part"},
      {"q(1,2,1) q(2,4,1)", "line 1: "},
      {"queen(1,2).\nqueen(2,y).\nqueen(3,1).\nqueen(4,3).", "line 2: "},
      {"(1,2)\n(2,4)\n(3,1)\n(4,3)\n(1,3)\n", "line 1: more queens than rows"},
      {"[(0,2),(1,4),(2,1),(3,3)]", "one from 0 and the other from 1"},
      {"[[0,1],[1,0]]", "put its size before them"},
      {"4 2\n5 10\n6 4\n", "line 1: the squares do not fill"},
      {"b4 d3 a2 c1\na2 b4 c d3", "line 2: 'c' is no part"},
      {"b4 d3 a2 c1\n2a b4 c1 d3", "line 2: '2a' is no part"},
      {"letting n = 4\nletting diags = [[3,0],[2,1]]", "line 2: of a file of parameters"},
      {"letting blocks = [[3,1],[2,1]]", "put its size before them"},
      {"1Q2/3Q/Q2/2Q1", "line 1: row 3 of the FEN has 3 squares"},
      {"1Q2/3Q/K3/2Q1", "no part of a FEN of queens"},
      {"2413\n1Q2/3Q/Q3/2Q1", "A file has one notation"},
      {"2413\n2 4 1 3 is valid", "line 2: 'is'"},
      {"2413\n\n* . . .\n. . * .\n", "line 3: '*'"},
      {"2413\no o X o\n", "line 2: 'o'"},
      {"2413\n[False, True, False, False]", "line 2: 0 appears more than once"},
      {"2413\nq = <2 4 1 3>", "line 2: '<2'"},
      {"2413\ncaches L3 L2 L1", "line 2: 'L3'"},
      {"1,2\n2,4\n3,1\n4,3\n5,5,checked\n", "line 5: "},
      {"2413\nNone\n", "line 2: 'None'"},
      {"cols = [2,4,1,3]\ncols = [3,1]\n", "line 2: "},
      {"Solution 1: []\nSolution 2: [2,4,1,3]\n", "line 1: the list is empty"},
      {"[[2,4,1,3], [3], [3,1,4,2]]", "line 1: a part of a board"},
      {"[[2,4,1,3],\n [3]]", "line 2: a part of a board"},
      {"[[2,4,1,3], None]", "line 1: a part of a board"},
      {"2413\nlast = [2, None, None, 3]", "line 2: 'None'"},
      {"n = 8\n2 4 1 3\n", "line 2: the board has n = 4, but n = 8"},
      {"n = 5\n13524\n\nSolution 2\n2413\n", "line 5: the board has n = 4, but n = 5"},
      {"1,2,3,4\n2,4,1,3\n", "line 1: it may be a header"},
      {"1 2 4 1 3\n", "line 1: 1 may be a column"},
      {"1 2 4 1 3\n2 3 1 4 2\n4 2 4 1 3\n", "line 3: the row's label"},
      {"2413\n7\n", "line 2: a lone 7"},
      {"2513\n2413\n", "line 1: column 5 is off the board"},
      {"4 . Q . .\n3 . . . Q\n1 Q . . .\n", "line 3: the row's label"},
      {". Q .\nQ. . \n", "line 2: 'Q.'"},
      {"0 1 0 0  0 1 0 0\n0 0 0 1  0 0 0 1\n1 0 0 0  1 0 0 0\n0 0 1 0  0 0 1 0\n", "side by side"},
      {"0 1 0 0  0 1 0 0\n0 0 0 1  0 0 0 1\n1 0 0 0  1 0 0 0\n0 0 1 0  0 0 1 0\n\n"
       "0 1 0 0  0 1 0 0\n0 0 0 1  0 0 0 1\n1 0 0 0  1 0 0 0\n0 0 1 0  0 0 1 0\n",
       "side by side"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++)
    expect_refused(cases[i][0], cases[i][1]);
}
