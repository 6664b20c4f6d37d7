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
  bool mirrored;          // the board is its own mirror image
  int black_queens;       // that the cells are for; -1 if none
  Shade second;           // the shade that they are to join last
  Cells cells[2][2];      // by shade, and by the parity of their columns
  Cells with_first_queen; // those of the second's fixed cells that have her column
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

// Adds to the yield's counts.
nq_status row_set_count_unit(RowSetCounter *counter, const RowSetUnit *unit, const Poll *poll,
                             Yield *yield);

#endif
