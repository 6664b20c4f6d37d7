// Counts the solutions that have a given set of black rows: joins each shade's two small boards,
// and multiplies the two tallies entry by entry.
//
// A shade's small board on the even rows is the fixed one, so its list serves a whole unit.
#ifndef ENGINE_CHECKERBOARD_ROW_SETS_COUNT_H
#define ENGINE_CHECKERBOARD_ROW_SETS_COUNT_H

#include "engine/checkerboard/dense/dense.h"
#include "engine/checkerboard/row_sets/products.h"
#include "engine/checkerboard/row_sets/units.h"

// One thread's memory. It serves one board.
typedef struct {
  Dense dense;
  Settings settings;
  Profile profile;
  Sampling sampling;
  const Constraints *board;
  Choices columns[2];
  int black_queens;  // that the cells are for; -1 if none
  Cells cells[2][2]; // by shade, and by the parity of their columns
  Factors factors;
} RowSetCounter;

// NULL if memory is short.
RowSetCounter *row_set_counter_open(const Constraints *board, const Tuning *tuning);
void row_set_counter_close(RowSetCounter *counter);

// The halves of the columns that black may have.
void column_choices(const Constraints *board, Choices columns[2]);

// One shade's tally on the counter's cells. It has a row for each of black's even halves, or for
// each of white's odd ones.
nq_status row_set_join(RowSetCounter *counter, uint32_t black_rows, Shade shade, const Poll *poll,
                       Tally *tally);

// Adds to `sum`.
nq_status row_set_count(RowSetCounter *counter, uint32_t black_rows, const Poll *poll,
                        uint128 *sum);

nq_status row_set_count_unit(RowSetCounter *counter, const RowSetUnit *unit, const Poll *poll,
                             Yield *yield);

#endif
