// Seeded random boards, written in each notation among random prose, must be read back exactly.
#include "base/bits.h"
#include "base/random.h"
#include "nqueens.h"

#include <criterion/criterion.h>
#include <string.h>

enum { LARGEST = 26, MOST_BOARDS = 4 };

typedef struct {
  int n, columns[LARGEST]; // from 0
} Drawn;

typedef struct {
  FILE *out;
  uint64_t seed;
} Pen;

#define PICK(pen, ...)                                                                             \
  ((const char *[]){                                                                               \
      __VA_ARGS__})[random_below(&(pen)->seed, COUNT_OF(((const char *[]){__VA_ARGS__})))]

static int below(Pen *pen, int bound) {
  return (int)random_below(&pen->seed, (uint64_t)bound);
}

static const char *any_name(Pen *pen) {
  return PICK(pen, "", "", "q = ", "Solution 12: ", "Cols=", "found: ");
}

static void write_columns(Pen *pen, const Drawn *board) {
  const int first = below(pen, 2), bracket = below(pen, 3);
  const char *between = PICK(pen, " ", ", ", ",", "\t");
  fprintf(pen->out, "%s%s", any_name(pen), &"[\0(\0"[2 * bracket]);
  for (int row = 0; row < board->n; row++)
    fprintf(pen->out, "%s%d", row ? between : "", board->columns[row] + first);
  fputs(bracket == 2 ? "\n" : bracket ? ")\n" : PICK(pen, "]\n", "];\n", "].\n"), pen->out);
}

static void write_joined_digits(Pen *pen, const Drawn *board) {
  const int first = below(pen, 2);
  for (int row = 0; row < board->n; row++)
    fprintf(pen->out, "%d%s", board->columns[row] + first,
            row == board->n - 1 ? "\n"
            : board->n > 9      ? " "
                                : "");
}

static void write_grid(Pen *pen, const Drawn *board) {
  const char *between = PICK(pen, "", " ", " | "), *empty = PICK(pen, ".", "_", "-", "·");
  const char *queen = PICK(pen, "Q", "♛"), *edge = PICK(pen, "", "|");
  const char *rule = PICK(pen, "", "", "+---+---+\n", "-------------------------------\n");
  const int labels = below(pen, 4); // none, from 0, from 1, or down to 1
  fputs(rule, pen->out);
  for (int row = 0; row < board->n; row++) {
    if (labels)
      fprintf(pen->out, "%2d ", labels == 3 ? board->n - row : row + labels - 1);
    for (int column = 0; column < board->n; column++)
      fprintf(pen->out, "%s%s", column ? between : edge,
              column == board->columns[row] ? queen : empty);
    fprintf(pen->out, "%s\n%s", edge, rule);
  }
  fputs("\n", pen->out);
}

static void write_pairs(Pen *pen, const Drawn *board) {
  const int first = below(pen, 2), start = below(pen, board->n), square = below(pen, 2);
  const char *between = PICK(pen, ", ", ",", ",\n ");
  fprintf(pen->out, "%s[", any_name(pen));
  for (int i = 0; i < board->n; i++) {
    const int row = (start + i) % board->n;
    fprintf(pen->out, square ? "%s[%d,%d]" : "%s(%d, %d)", i ? between : "", row + first,
            board->columns[row] + first);
  }
  fputs("]\n", pen->out);
}

static void write_atoms(Pen *pen, const Drawn *board) {
  const char *name = PICK(pen, "queen", "q", "at"), *after = PICK(pen, " ", ". ", ".\n");
  for (int row = board->n - 1; row >= 0; row--)
    fprintf(pen->out, "%s(%d,%d)%s", name, row + 1, board->columns[row] + 1, after);
  fputs("\n\n", pen->out);
}

static void write_chess_squares(Pen *pen, const Drawn *board) {
  const char *piece = PICK(pen, "", "Q"), *between = PICK(pen, " ", ", ");
  fputs(any_name(pen), pen->out);
  for (int row = 0; row < board->n; row++)
    fprintf(pen->out, "%s%s%c%d", row ? between : "", piece, 'a' + board->columns[row],
            board->n - row);
  fputs("\n", pen->out);
}

static void write_fen(Pen *pen, const Drawn *board) {
  fputs(any_name(pen), pen->out);
  for (int row = 0; row < board->n; row++) // a precision of 0 prints nothing for 0
    fprintf(pen->out, "%s%.0dQ%.0d", row ? "/" : "", board->columns[row],
            board->n - 1 - board->columns[row]);
  fputs(PICK(pen, "\n", " w - - 0 1\n"), pen->out);
}

static void (*const writers[])(Pen *, const Drawn *) = {
    write_columns, write_joined_digits, write_grid, write_pairs,
    write_atoms,   write_chess_squares, write_fen};

static void write_prose(Pen *pen) {
  for (int lines = below(pen, 3); lines > 0; lines--) {
    const int number = below(pen, 1000);
    fputs(PICK(pen, "Solution ", "Answer: ", "  nodes: ", "Found ", "% took 0.", "=== Board ",
               "seed = ", "Lösung "),
          pen->out);
    fprintf(pen->out, "%d", number);
    for (int words = below(pen, 4); words > 0; words--)
      fputs(PICK(pen, " queens", " in all", " (valid)", ", of 92", " 0.5 s", ":", " it's \"done\"",
                 " unique", " [ok]"),
            pen->out);
    fputs(PICK(pen, "\n", "\n", "\n\n", "\n----------\n", "\n==========\n", "\r\n"), pen->out);
  }
}

// Any permutation, and so mostly no solution, but not the one that could be a row of labels.
static Drawn random_board(Pen *pen) {
  Drawn board = {.n = 4 + below(pen, below(pen, 2) ? 6 : LARGEST - 3)};
  for (int row = 0; row < board.n; row++) {
    const int other = row ? below(pen, row + (row > 1)) : 0;
    board.columns[row] = board.columns[other];
    board.columns[other] = row;
  }
  return board;
}

typedef struct {
  Drawn boards[MOST_BOARDS];
  int count, read, wrong;
} Expected;

static int compare(const nq_position *position, void *context) {
  Expected *expected = context;
  const Drawn *board = &expected->boards[expected->read++ % MOST_BOARDS];
  bool same = position->n == board->n && position->queen_count == (size_t)board->n &&
              !position->blocked_count;
  for (int row = 0; row < board->n && same; row++)
    same = position->queens[row].row == row + 1 &&
           position->queens[row].column == board->columns[row] + 1;
  expected->wrong += !same;
  return 0;
}

Test(round_trip, every_notation_among_prose) {
  static char text[1 << 16];
  Pen pen = {.seed = 1848};
  for (int trial = 0; trial < 20000; trial++) {
    pen.out = fmemopen(text, sizeof text, "w+");
    cr_assert_not_null(pen.out);
    Expected expected = {.count = 1 + below(&pen, MOST_BOARDS)};
    const uint64_t style = random_below(&pen.seed, UINT32_MAX); // a file has one
    for (int i = 0; i < expected.count; i++) {
      write_prose(&pen);
      expected.boards[i] = random_board(&pen);
      writers[style % COUNT_OF(writers)](&(Pen){pen.out, style}, &expected.boards[i]);
    }
    write_prose(&pen);
    rewind(pen.out);
    nq_error error = {""};
    const nq_status status = nq_read_positions(pen.out, compare, &expected, &error);
    fclose(pen.out);
    if (status || expected.wrong || expected.read != expected.count)
      cr_assert_fail("trial %d: %s\n%s", trial, error.message, text);
  }
}
