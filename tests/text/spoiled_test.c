// Seeded right files in every notation pass, and never do once one board or term is spoiled.
#include "base/bits.h"
#include "base/random.h"
#include "nqueens.h"
#include "support/shell.h"

enum { LARGEST = 9, MOST_SOLUTIONS = 352, MOST_BOARDS = 5 };

typedef struct {
  int count, columns[MOST_SOLUTIONS][LARGEST];
} Solutions;

static int keep_solution(const int *columns, int n, void *context) {
  Solutions *all = context;
  memcpy(all->columns[all->count++], columns, (size_t)n * sizeof *columns);
  return 0;
}

// In these, %n is the board's number, %r the row and %k its rank, and %c, %z and %f the column from
// 1, from 0 and as a letter, and %d is that column as a float. %g is the row of a grid, %m that of
// a matrix, and %e that of a FEN.
static const struct {
  const char *top, *before, *row, *between, *after;
} NOTATIONS[] = {
    {"", "", "%c", " ", "\n"},
    {"", "Solution %n: [", "%z", ", ", "]\n"},
    {"", "Solution %n: ", "%c", " ", "\n"},
    {"", "q = (", "%d", ", ", ");\n"},
    {"{\"boards\": [", "[", "%d", ", ", "], "},
    {"", "%n  ", "%c", " ", "\n"},
    {"", "%n) ", "%z", " ", "\n"},
    {"", "%n\n", "%c", ",", "\n"},
    {"", "", "%c", "", "\n"},
    {"", "Answer: %n\n", "queen(%r,%c)", " ", "\n"},
    {"", "found = [", "(%r, %c)", ", ", "]\n"},
    {"", "{", "%r: %c", ", ", "}\n"},
    {"", "", "%r %c", "\n", "\n\n"},
    {"", "", "%f%k", " ", "\n"},
    {"", "", "%e", "/", "\n"},
    {"", "Board %n\n", "%g", "\n", "\n"},
    {"", "[", "\"%g\"", ",", "]\n"},
    {"", "", "%m", "\n", "\n\n"},
};

typedef struct {
  int board, first_row, last_row;
  const char *text; // in place of those rows' queens; NULL puts them below the first row's
} Spoil;

typedef struct {
  int number, n, row, column;
  const char *spoiled;
} Place;

static void write_form(FILE *out, const char *form, Place at) {
  for (; *form; form++) {
    if (*form != '%') {
      fputc(*form, out);
    } else if (strchr("nrk", *++form)) {
      fprintf(out, "%d", *form == 'n' ? at.number : *form == 'r' ? at.row : at.n + 1 - at.row);
    } else if (strchr("gm", *form)) {
      for (int column = 1; column <= at.n; column++)
        fputs(column != at.column ? (*form == 'g' ? "." : "0 ")
              : at.spoiled        ? at.spoiled
                                  : (*form == 'g' ? "Q" : "1 "),
              out);
    } else if (*form == 'e') {
      fprintf(out, "%.0d%s%.0d", at.column - 1, at.spoiled ? at.spoiled : "Q", at.n - at.column);
    } else if (at.spoiled) {
      fputs(at.spoiled, out);
    } else if (*form == 'd') {
      fprintf(out, "%d.0", at.column);
    } else {
      fprintf(out, *form == 'f' ? "%c" : "%d",
              at.column - (*form != 'c') + (*form == 'f' ? 'a' : 0));
    }
  }
}

static nq_status check_boards(const Solutions *all, int n, uint64_t seed, Spoil spoil, char *text,
                              size_t room) {
  FILE *file = fmemopen(text, room, "w+");
  cr_assert_not_null(file);
  const size_t kind = random_below(&seed, COUNT_OF(NOTATIONS));
  if (spoil.text && !*NOTATIONS[kind].between)
    spoil.text = "?"; // joined digits have room for one mark, and a dot makes them a time
  fprintf(file, "n = %d\n%s", n, NOTATIONS[kind].top);
  for (int board = 0; board < MOST_BOARDS; board++) {
    const int *columns = all->columns[random_below(&seed, (uint64_t)all->count)];
    write_form(file, NOTATIONS[kind].before, (Place){.number = board + 1});
    for (int row = 1; row <= n; row++) {
      const bool spoiled = board == spoil.board && row >= spoil.first_row && row <= spoil.last_row;
      const int column = columns[spoiled && !spoil.text ? row == 1 : row - 1];
      fputs(row > 1 ? NOTATIONS[kind].between : "", file);
      write_form(file, NOTATIONS[kind].row,
                 (Place){0, n, row, column, spoiled ? spoil.text : NULL});
    }
    fputs(NOTATIONS[kind].after, file);
  }
  rewind(file);
  const nq_status status = nq_check_stream(file, &(nq_checking)NQ_INIT(nq_checking),
                                           &(nq_check_report)NQ_INIT(nq_check_report), NULL);
  fclose(file);
  return status;
}

Test(spoiled, a_board_never_passes) {
  static Solutions all[LARGEST + 1];
  for (int n = 4; n <= LARGEST; n++)
    cr_assert_eq(nq_list(&(nq_options){.n = n}, keep_solution, &all[n], NULL), NQ_OK);
  const char *const texts[] = {NULL, "-1", "None", "null", "NaN", "2.5", "99", "?", ".", ""};
  uint64_t seed = 1850;
  int passed = 0;
  for (uint64_t trial = 0; trial < 15000 && passed < 12; trial++) {
    char text[4096];
    const int n = 4 + (int)random_below(&seed, LARGEST - 3);
    cr_assert_eq(check_boards(&all[n], n, trial, (Spoil){.board = -1}, text, sizeof text), NQ_OK,
                 "%s", text);
    // One row, or all from the third or a later one on, as a search that gave up leaves them.
    Spoil spoil = {(int)random_below(&seed, MOST_BOARDS), 1 + (int)random_below(&seed, (uint64_t)n),
                   n, texts[random_below(&seed, COUNT_OF(texts))]};
    if (spoil.first_row <= 2 || (spoil.text && *spoil.text == '2') || random_below(&seed, 2))
      spoil.last_row = spoil.first_row;
    const bool passes = check_boards(&all[n], n, trial, spoil, text, sizeof text) == NQ_OK;
    passed += passes;
    cr_expect_not(passes, "%s", text);
  }
}

// Up to n = 10 the terms are computed, and those from n = 22 on are looked up.
Test(spoiled, a_term_never_passes) {
  static const char *const forms[] = {"%d %s\n",  "%d,%s\n",       "a(%d) = %s\n", "n=%d: %s\n",
                                      "%d\t%s\n", "| %d | %s |\n", "%.0d%s, "};
  static const char *const spoils[] = {"%s1", "-%s", "%s.5", "%sx", "?%.0s", "NaN%.0s"};
  uint64_t seed = 1874;
  for (size_t trial = 0; trial < 3 * COUNT_OF(forms) * COUNT_OF(spoils); trial++) {
    const size_t form = trial % COUNT_OF(forms), round = trial / COUNT_OF(forms);
    const bool listed = form == COUNT_OF(forms) - 1, is_right = trial < COUNT_OF(forms);
    const int first = listed ? 0 : 4 + (int)random_below(&seed, 4), terms = 7;
    const int spoiled = is_right ? -1 : round % 3 ? (int)random_below(&seed, terms - listed) : 0;
    FILE *file = fopen(scratch("b"), "w");
    cr_assert_not_null(file);
    for (int i = 0; i < terms; i++) {
      const int n = listed || i < 4 ? first + i : 18 + i;
      nq_reference term = NQ_INIT(nq_reference);
      char digits[NQ_DIGITS], value[2 * NQ_DIGITS];
      cr_assert(nq_published(NQ_SEQUENCE_ALL, n, &term));
      snprintf(value, sizeof value, i == spoiled ? spoils[round / 3] : "%s",
               nq_format(term.values[0], digits));
      fprintf(file, forms[form], listed ? 0 : n, value);
    }
    cr_assert_eq(fclose(file), 0);
    const Run run = shell("cat b; nqueens verify --against b -t 1");
    cr_expect(is_right ? run.code == 0 : run.code == 1 || run.code == 2, "%s%s", run.out, run.err);
  }
}
