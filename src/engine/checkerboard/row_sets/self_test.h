// Holds the row sets against plain code, with the long rows and large values that no small board
// has. A disagreement is NQ_MISMATCH.
#ifndef ENGINE_CHECKERBOARD_ROW_SETS_SELF_TEST_H
#define ENGINE_CHECKERBOARD_ROW_SETS_SELF_TEST_H

#include "engine/checkerboard/row_sets/units.h"
#include "engine/engine.h"

// The solutions of a board that has only the corners of its main diagonals, and some of whose lines
// have only their BLACK or only their WHITE squares. No count reads these.
typedef struct {
  int n;
  uint32_t rows[2], columns[2];
  uint64_t total, moment; // that adds up the square of each first queen's column, from 1
} RowSetAnswer;

extern const RowSetAnswer ROW_SET_ANSWERS[];
extern const size_t ROW_SET_ANSWER_COUNT;

Constraints row_set_answer_board(const RowSetAnswer *known);

// Counts the board, then with the tallies magnified to their bound, and then by first column too.
nq_status row_set_answer_try(const RowSetAnswer *known, nq_kernel kernel);

// The sum of products alone, on made-up tallies whose entries are near their bound.
nq_status row_set_products_try(size_t rows, size_t length);

// The dense join, the products at the longest that board n has, and that board's answers.
nq_status row_sets_self_test(int n, nq_kernel kernel, size_t first, size_t every);

#endif
