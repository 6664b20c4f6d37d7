// Writes solutions to standard output.
#ifndef CLI_BOARDS_H
#define CLI_BOARDS_H

#include "cli/cli.h"

enum {
  LARGEST_GRID = 10000, // 100 MB as a board, and the most that check reads
  LARGEST_SVG = 1000
};

typedef struct {
  double seconds; // on clock_seconds()
  bool passed;    // so rows were left out
} Deadline;

typedef struct {
  int n;
  const int *columns; // NULL for the explicit construction, which is never held in memory
  Deadline *deadline; // or NULL
} Solution;

static inline int column_in_row(Solution solution, int row) {
  return solution.columns ? solution.columns[row - 1] : nq_construct(solution.n, row);
}

typedef struct {
  const char *name;
  int largest_n;
  void (*print)(Solution solution); // gives up soon after a write has failed
  const char *after_one;            // ends the output of a single solution
  const char *before_list, *between, *after_list;
} BoardFormat;

// The name must be one that list or solve offers.
const BoardFormat *board_format(const char *name);

void print_columns(Solution solution);
void print_svg(Solution solution);

#endif
