// The text formats. They go a character at a time through stdio's buffer, because printf would
// take longer than the search.
#include "cli/boards.h"

#include "base/clock.h"

#include <string.h>

static void print_number(unsigned number) {
  char digits[10];
  int length = 0;
  do {
    digits[length++] = (char)('0' + number % 10);
    number /= 10;
  } while (number);
  while (length)
    putchar_unlocked(digits[--length]);
}

static bool has_row(Solution solution, int row) {
  if (row > solution.n || ferror_unlocked(stdout))
    return false;
  Deadline *deadline = row % 256 == 0 ? solution.deadline : NULL;
  return !deadline || !(deadline->passed = clock_seconds() >= deadline->seconds);
}

void print_columns(Solution solution) {
  for (int row = 1; has_row(solution, row); row++) {
    if (row > 1)
      putchar_unlocked(' ');
    print_number((unsigned)column_in_row(solution, row));
  }
  putchar_unlocked('\n');
}

static void print_row(Solution solution, int row, char queen, char empty, bool spaced) {
  const int queen_column = column_in_row(solution, row);
  for (int column = 1; column <= solution.n; column++) {
    if (spaced && column > 1)
      putchar_unlocked(' ');
    putchar_unlocked(column == queen_column ? queen : empty);
  }
}

static void print_board(Solution solution) {
  for (int row = 1; has_row(solution, row); row++) {
    print_row(solution, row, 'Q', '.', false);
    putchar_unlocked('\n');
  }
}

static void print_matrix(Solution solution) {
  for (int row = 1; has_row(solution, row); row++) {
    print_row(solution, row, '1', '0', true);
    putchar_unlocked('\n');
  }
}

static void print_json_rows(Solution solution) {
  putchar_unlocked('[');
  for (int row = 1; has_row(solution, row); row++) {
    if (row > 1)
      putchar_unlocked(',');
    putchar_unlocked('"');
    print_row(solution, row, 'Q', '.', false);
    putchar_unlocked('"');
  }
  putchar_unlocked(']');
}

static const BoardFormat formats[] = {
    {"columns", NQ_MAX_CONSTRUCT_N, print_columns, "", "", "", ""},
    {"board", LARGEST_GRID, print_board, "", "", "\n", ""},
    {"matrix", LARGEST_GRID, print_matrix, "", "", "\n", ""},
    {"json", LARGEST_GRID, print_json_rows, "\n", "[", ",", "]\n"},
    {"svg", LARGEST_SVG, print_svg, "", "", "", ""},
};

const BoardFormat *board_format(const char *name) {
  const BoardFormat *format = formats;
  while (strcmp(format->name, name) != 0)
    format++;
  return format;
}
