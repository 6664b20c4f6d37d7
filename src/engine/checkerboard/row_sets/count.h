// Counts the solutions that have a given set of black rows: joins each shade's two small boards,
// and multiplies the two tallies entry by entry.
//
// A shade's small board on the even rows is the fixed one, so its list serves a whole unit.
#ifndef ENGINE_CHECKERBOARD_ROW_SETS_COUNT_H
#define ENGINE_CHECKERBOARD_ROW_SETS_COUNT_H

#include "engine/checkerboard/dense/dense.h"
#include "engine/checkerboard/row_sets/units.h"

// ---- products.c: the sum over the column sets C of weight(C) * black(C) * white(~C)

// The rows of one shade's tally are the columns of the other's. This is the first, turned to lie as
// the second does: so many rows of that length.
typedef struct {
  size_t rows, length;
  uint8_t weights[MOST_HALF_SETS]; // of each place in a row
  Buffer entries;
} Factors;

// Takes the entries of a tally that has `length` rows, times their weights and the row set's.
// Returns false if memory is short.
bool factors_fill(Factors *factors, const Tally *first, uint32_t weight);

// For one row of the factors, and the row of the second tally that has the same cell.
void add_products(const Factors *factors, size_t row, const Tally *second, size_t second_row,
                  uint128 *sum);

// ---- count.c

// One thread's memory. It serves one board.
typedef struct {
  Dense dense;
  const Constraints *board;
  Choices columns[2];
  bool mirrored;     // the board is its own mirror image
  int black_queens;  // that the cells are for; -1 if none
  Shade second;      // the shade that they are to join last
  Cells cells[2][2]; // by shade, and by the parity of their columns
  Cells fixed_cells; // of the present join
  Factors factors;
} RowSetCounter;

// NULL if memory is short.
RowSetCounter *row_set_counter_open(const Constraints *board, const Tuning *tuning);
void row_set_counter_close(void *workspace);

// One shade's tally on the counter's cells. It has a row for each of black's even halves, or for
// each of white's odd ones. Unless `first_queen` is 0, it is the column in that half of the first
// row's queen, and only the halves with it have a row.
nq_status row_set_join(RowSetCounter *counter, uint32_t black_rows, Shade shade,
                       uint32_t first_queen, const Poll *poll, Tally *tally);

// Adds to the yield's counts.
nq_status row_set_count_unit(RowSetCounter *counter, const RowSetUnit *unit, const Poll *poll,
                             Yield *yield);

// ---- self_test.c: long rows and large values against plain code. A difference is NQ_MISMATCH.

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
