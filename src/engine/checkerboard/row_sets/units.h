// The units of a board with placed queens or blocked squares. They belong to the checkpoint format.
//
//   subtotal = sum over the unit's sets R of black rows, and over every set C of columns, of
//              weight(R) * black(R, C) * white(~R, ~C)
//
// In version 1 every weight is 1. In version 2 a row set stands for its images under the board's
// symmetries, and they have none.
#ifndef ENGINE_CHECKERBOARD_ROW_SETS_UNITS_H
#define ENGINE_CHECKERBOARD_ROW_SETS_UNITS_H

#include "engine/checkerboard/units/class.h"
#include "engine/engine.h"

// A square's shade is the parity of row + column.
typedef enum { BLACK, WHITE } Shade;

enum { LARGEST_ROW_SETS_N = 28, MOST_IMAGES = 4, LONGEST_ROW_SET_RUN = 64 * MOST_IMAGES };

// The halves of one parity that black may have: it takes all of `black`, and any of `open`.
typedef struct {
  uint32_t black, open;
  bool blocked; // some line has no square of either shade, so there are no halves
} Choices;

// For the EVEN and the ODD rows, or else columns.
void line_choices(const Constraints *board, bool of_rows, Choices choices[2]);

// How many halves have that many lines, and the one of a given rank in rising order.
uint32_t choices_count(Choices choices, int size);
uint32_t choices_half(Choices choices, int size, uint32_t rank);

// The row sets with one number of black queens.
typedef struct {
  Class kind;
  int queens[2];            // black ones, on the EVEN and the ODD rows
  uint32_t halves[2], runs; // an even half has so many runs of odd ones
  uint64_t first_unit, end_unit;
} RowSetGroup;

typedef struct {
  int n, symmetry_count, symmetries[MOST_IMAGES]; // that make the images; the first does nothing
  bool by_first_column;
  Choices rows[2];
  uint32_t run_length;
  int group_count;
  RowSetGroup groups[MOST_HALF + 1];
  uint64_t units;
} RowSetIndex;

// The row sets of a run that have a weight.
typedef struct {
  const RowSetGroup *group;
  bool by_first_column;
  uint32_t count, black_rows[LONGEST_ROW_SET_RUN], weights[LONGEST_ROW_SET_RUN];
} RowSetUnit;

static inline uint32_t squares_of(const Constraints *board, int row, Shade shade) {
  return board->allowed[row] & lines_of(UINT16_MAX, (row + (int)shade) % 2);
}

void row_set_index_make(const Task *task, int version, RowSetIndex *index);
const RowSetGroup *row_set_group_of(const RowSetIndex *index, uint64_t unit);
RowSetUnit row_set_unit_of(const RowSetIndex *index, uint64_t unit);

#endif
