// Seeded puzzles in every notation are read exactly. With one constraint spoiled they are refused,
// or still read exactly: a constraint that was dropped or moved would change a count.
#include "base/bits.h"
#include "base/random.h"
#include "nqueens.h"

#include <criterion/criterion.h>
#include <string.h>

enum { QUEENS = 2, CONSTRAINTS = 5 }; // the queens come first

// In these, R and C are the row and the column, K and F the rank and the file, and W the word.
static const struct {
  const char *queens, *blocks; // what comes before each kind
  const char *square, *between, *after;
} NOTATIONS[] = {
    {"", "", "W(R,C)", "\n", "\n"},
    {"", "", "W(R,C).", " ", "\n"},
    {"queens = [", "blocked = [", "(R, C)", ", ", "]\n"},
    {"\"queens\": [", "\"blocked\": [", "[R,C]", ",\n", "],\n"},
    {"Queens:\n", "Blocked:\n", "R,C", "\n", "\n\n"},
    {"queens\n", "blocks\n", "R C", "\n", "\n"},
    {"queens: ", "blocked: ", "FK", " ", "\n"},
    {"queens:\n", "blocked:\n", "FK", "\n", "\n"},
    {"", "", "W at (R, C)", "\n", "\n"},
};

// Each replaces a number or a word of the square, or the whole square.
static const char *const PARTS[] = {"", "?", "None", "-1", "2.5", "99", "y", "3x", "#REF!"};
static const char *const WORDS[] = {"quen", "forbidden", "not queen", "-queen", "queen_", "blok"};
static const char *const SQUARES[] = {"W R,C",    "W R.C",           "W(R C",   "W R,C)",
                                      "W(R,C,1)", "W(R/C)",          "W(R)(C)", "W_R_C",
                                      "W rRcC",   "W(R,C) or (C,R)", "R",       "W[R][C] = 1"};

typedef struct {
  int place;  // among the constraints, or -1
  char field; // that is replaced, or 0 for the whole square
  const char *text;
} Spoil;

static void write_square(FILE *out, const char *form, nq_square at, int n, bool is_queen,
                         Spoil spoil) {
  for (; *form; form++) {
    const char field = (char)(*form == 'K' ? 'R' : *form == 'F' ? 'C' : *form);
    if (field == spoil.field)
      fputs(spoil.text, out);
    else if (strchr("RCK", *form))
      fprintf(out, "%d", *form == 'R' ? at.row : *form == 'C' ? at.column : n + 1 - at.row);
    else if (*form == 'W')
      fputs(is_queen ? "queen" : "block", out);
    else
      fputc(*form == 'F' ? 'a' + at.column - 1 : *form, out);
  }
}

static void write_list(FILE *out, size_t kind, const nq_square *squares, int n, Spoil spoil) {
  fprintf(out, "A puzzle\nn = %d\n", n);
  for (int i = 0; i < CONSTRAINTS; i++) {
    fputs(i == 0        ? NOTATIONS[kind].queens
          : i == QUEENS ? NOTATIONS[kind].blocks
                        : NOTATIONS[kind].between,
          out);
    const Spoil own = i == spoil.place ? spoil : (Spoil){0};
    write_square(out, own.text && !own.field ? own.text : NOTATIONS[kind].square, squares[i], n,
                 i < QUEENS, own);
    fputs(i == QUEENS - 1 || i == CONSTRAINTS - 1 ? NOTATIONS[kind].after : "", out);
  }
}

static void write_grid(FILE *out, const char *between, const nq_square *squares, int n,
                       Spoil spoil) {
  for (int at = 0; at < n * n; at++) {
    const char *mark = ".";
    for (int i = 0; i < CONSTRAINTS; i++)
      if (at == (squares[i].row - 1) * n + squares[i].column - 1)
        mark = i == spoil.place ? spoil.text : i < QUEENS ? "Q" : "x";
    fprintf(out, "%s%s", mark, at % n == n - 1 ? "\n" : between);
  }
}

// False if it was refused.
static bool read_puzzle(size_t kind, const nq_square *squares, int n, Spoil spoil) {
  char text[1024];
  FILE *file = fmemopen(text, sizeof text, "w+");
  cr_assert_not_null(file);
  if (kind < COUNT_OF(NOTATIONS))
    write_list(file, kind, squares, n, spoil);
  else
    write_grid(file, kind % 2 ? "" : " ", squares, n, spoil);
  rewind(file);
  nq_board wanted = {0}, board;
  for (int i = 0; i < CONSTRAINTS; i++)
    (i < QUEENS ? wanted.queens : wanted.blocked)[squares[i].row - 1] |= 1U
                                                                         << (squares[i].column - 1);
  int size = 0;
  nq_error error = {""};
  const nq_status status = nq_read_board(file, &board, &size, &error);
  fclose(file);
  const bool is_exact = !status && size == n && memcmp(&board, &wanted, sizeof board) == 0;
  if (!is_exact && (status != NQ_INVALID || spoil.place < 0))
    cr_assert_fail("%s%s", text, error.message);
  return !status;
}

Test(spoiled, a_constraint_never_changes_a_count) {
  static const char *const marks[] = {"#", "*", "?", "o", "B", "", "2", "%", "■", "xx"};
  uint64_t seed = 1891;
  int refused = 0;
  for (int trial = 0; trial < 20000; trial++) {
    const int n = CONSTRAINTS + (int)random_below(&seed, 8);
    const size_t kind = random_below(&seed, COUNT_OF(NOTATIONS) + 2);
    nq_square squares[CONSTRAINTS];
    for (int i = 0; i < CONSTRAINTS; i++)
      squares[i] = (nq_square){1 + (trial + i) % n, 1 + (int32_t)random_below(&seed, (uint64_t)n)};
    read_puzzle(kind, squares, n, (Spoil){.place = -1});
    Spoil spoil = {(int)random_below(&seed, CONSTRAINTS), "RCW"[random_below(&seed, 4)], NULL};
    spoil.text = kind >= COUNT_OF(NOTATIONS) ? marks[random_below(&seed, COUNT_OF(marks))]
                 : spoil.field == 'W'        ? WORDS[random_below(&seed, COUNT_OF(WORDS))]
                 : spoil.field               ? PARTS[random_below(&seed, COUNT_OF(PARTS))]
                                             : SQUARES[random_below(&seed, COUNT_OF(SQUARES))];
    if (spoil.field == 'C' && kind < COUNT_OF(NOTATIONS) && strchr(NOTATIONS[kind].square, 'F') &&
        *spoil.text == 'y')
      continue; // which is a file too
    refused += !read_puzzle(kind, squares, n, spoil);
  }
  cr_expect_gt(refused, 10000);
}
