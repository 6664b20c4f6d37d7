// Files that invite a wrong verdict, each as it was written and as other programs would save it.
#include "support/shell.h"

#include "base/bits.h"

static const struct {
  const char *text, *command;
  int code;
  const char *words;
} CASES[] = {
    {"{\"size\": 4, \"found\": [[4.0, 3.0, 2.0, 1.0], [3.0, 1.0, 4.0, 2.0], [2.0, 4.0, 1.0, 3.0]]}",
     "check --all", 1, "invalid: 1 of 3 boards"},
    {"Board 1: [2, 0, 3, 1]\nBoard 2: [1, 3, 0, 2]\nBoard 3: [3, 1, -1, -1]\n", "check --all", 2,
     "line 3: '-1'"},
    {"n = 6\nq(1,3) q(2,1) q(3,4) q(4,2)\n", "check", 1, "row 5 has no queen"},
    {"1  5 3 1 6 4 2\n2  4 1 5 2 6 3\n3  3 6 2 5 1 4\n4  2 4 6 1 3 5\n", "check --all", 0,
     "4 boards, all the solutions for n = 6"},
    {"1\n\n3 1 4 2\n\n2\n\n2 4 1 3\n\n", "check --all", 0, "2 boards, all the solutions for n = 4"},
    {"0,1,2,3\n2,0,3,1\n1,3,0,2\n", "check --all", 2, "may be a header"},
    {"v1,v2,v3,v4\n3,1,4,2\n2,4,1,3\n", "check --all", 0, "2 boards, all the solutions for n = 4"},
    {"['#', '#', 'Q', '#']\n['Q', '#', '#', '#']\n['#', '#', '#', 'Q']\n['#', 'Q', '#', '#']\n",
     "check", 0, "valid: 1 board"},
    {"....\n..*.\n....\n*...\n", "--board", 2, "x for a blocked one"},
    {"6 4\n7 40\n25 2207893435808353\n", "verify --against", 1, "has 2207893435808352"},
    {"a(6) = 5\n7 40\n8 92\n", "verify --against", 1, "came out as 4"},
    {"5 10\n6 4\n8 92\n", "verify --against", 0, "missing from the file: n = 7\n"},
    {"1, 0, 0, 2, 10, 4, 40\n", "verify --against", 2, "seems to have the offset 1"},
    {"n  total  unique\n5:  10  2\n6:  4  1\n", "verify --against", 2, "two columns"},

    // Constraints that a looser reader would drop or turn round. The counts are by brute force.
    {"n = 6\nqueens = [(2,4)]\nblocked = [(1,2)]\n", "--board", 0, "0\n"},
    {"n = 7\nqueens = [(1,2)]\nblocked = [(2,5)]\n", "--board", 0, "4\n"},
    {"n = 7\nqueen(1,2)\nblock 2,5\n", "--board", 2, "line 3: it may be a constraint"},
    {"n = 7\nBlocked squares\nrow,col\n1,2\n", "--board", 0, "33\n"},
    {"n = 7\nForbidden\n1,2\n", "--board", 2, "unknown name"},
    {"n = 7\nbanned(1,2)\n", "--board", 2, "call them queen, q, block or blocked"},
    {"n = 7\nqueen(1,2).\n:- queen(2,5).\n", "--board", 2, "line 3"},
    {"n = 7\nqueen(1,2).\n% queen(2,5).\n", "--board", 0, "7\n"},
    {".....\n.....\n...#.\n.....\n.....\n", "--board", 2, "line 3: '#'"},
    {".....\n.....\n#....\n.....\n.....\n", "--board", 2, "#"},

    // What numpy, pandas, R, Octave and z3 write by default.
    {"1 3 0 2\nnan nan nan nan\n", "check", 2, "line 2: 'nan'"},
    {"[2 4 1 3;3 1 4 2]\n", "check", 0, "valid: 2 boards"},
    {"0,1,2,3\n0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0\n", "check", 0, "valid: 1 board"},
    {"\"x\"\n\"1\" 2\n\"2\" 4\n\"3\" 1\n\"4\" 3\n", "check", 0, "valid: 1 board"},
    {"structure(c(2, 3, 4, 1, 1, 4, 3, 2), dim = c(2L, 4L))\n", "check", 2, "column by column"},
    {"size,queens,time\n4,\"[1, 3, 0, 2]\",0.25\n", "check", 0, "valid: 1 board"},
    {"0.00e+00 1.00e+00 0.00e+00 0.00e+00\n0.00e+00 0.00e+00 0.00e+00 1.00e+00\n"
     "1.00e+00 0.00e+00 0.00e+00 0.00e+00\n0.00e+00 0.00e+00 1.00e+00 -0.00e+00\n",
     "check", 0, "valid: 1 board"},
    {"1\n3\n0\n2\n", "check", 0, "valid: 1 board"},
    {"\"\",\"x\"\n\"1\",2\n\"2\",4\n\"3\",1\n\"4\",3\n", "check", 0, "valid: 1 board"},
    {"\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,1,0,0\n\"2\",0,0,0,1\n\"3\",1,0,0,0\n\"4\",0,0,1,"
     "0\n",
     "check", 0, "valid: 1 board"},
    {",0,1,2,3\n0,0.0,1.0,0.0,0.0\n1,0.0,0.0,0.0,1.0\n2,1.0,0.0,0.0,0.0\n3,0.0,0.0,1.0,0.0\n",
     "check", 0, "valid: 1 board"},
    {"[[False  True False False]\n [False False False  True]\n [ True False False False]\n"
     " [False False  True False]]\n",
     "check", 0, "valid: 1 board"},
    {"[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]\n", "check", 0, "valid: 1 board"},
    {"[ 1  3  5  7  9 11  0  2\n  4  6  8 10]\n", "check", 0, "valid: 1 board"},
    {"q =\n\n Columns 1 through 4:\n\n   2   4   6   1\n\n Columns 5 and 6:\n\n   3   5\n", "check",
     2, "line 3: Octave has wrapped"},
    {"[at_2 = 4, at_4 = 3,\n at_1 = 2, at_3 = 1]\n", "check", 0, "valid: 1 board"},
    {"7.000e+00 4.000e+01\n8.000e+00 9.200e+01\n", "verify --against", 0, "2 compared, 0 diff"},
    {"total,n\n40,7\n92,8\n", "verify --against", 2, "indices first"},
    {"inf,40\n8,92\n", "verify --against", 2, "line 1"},
    {",n,total\n0,7,40\n1,8,92\n", "verify --against", 0, "2 compared, 0 different"},
};

Test(misleading, files_get_the_right_verdict_however_they_are_saved) {
  const char *const savings[] = {
      "cat",
      "sed 's/$/\\r/; 1s/^/\\xef\\xbb\\xbf/'",
      "sed -E '/[][]/!s/,([^ ])/;\\1/g'",
      "sed -E '/[][]/!s/,([^ ])/\\t\\1/g'",
      "sed -E '/[][(\"]|, /!s/[^,]+/\"&\"/g'",
      "sed -E '/[][]|, /!s/$/,,/'",
  };
  for (size_t i = 0; i < COUNT_OF(CASES); i++) {
    write_file("clean", CASES[i].text, strlen(CASES[i].text));
    for (size_t s = 0; s < COUNT_OF(savings); s++)
      expect_saying(shell("(%s) < clean > saved; nqueens %s saved # case %zu", savings[s],
                          CASES[i].command, i),
                    CASES[i].code, CASES[i].words);
  }
}
