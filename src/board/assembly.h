// The reader's fourth stage: cells to a board, from a list of columns or from the rows of a grid.
#ifndef BOARD_ASSEMBLY_H
#define BOARD_ASSEMBLY_H

#include "board/cells.h"

typedef struct {
  nq_square *items;
  size_t count, room;
} Squares;

typedef struct {
  int32_t largest_n; // that the caller takes
  uint64_t line;     // on which the board begins
  Squares queens, blocked;
  int32_t rows, width;
  bool draws_empties; // the first row does; otherwise a blank cell at either end is a square too
  bool framed;        // each row so far begins and ends with a bar, which `width` counts as a cell
  bool blank;         // no row so far has anything but blank cells
  bool tabbed;        // the first row's cells lie between tabs
  bool ones;          // the first row is like "1 1 1 1"
} Assembly;

// Begins another board, in the same memory.
void assembly_clear(Assembly *assembly);
void assembly_release(Assembly *assembly);

// Fills a cleared assembly with a whole board.
nq_status assemble_columns(Assembly *assembly, const Record *record, nq_error *error);

// Adds the record's row to a grid. A record such as ".Q.. ...Q Q... ..Q." adds all the rows.
nq_status assemble_row(Assembly *assembly, const Record *record, nq_error *error);

// The width, without the frame.
static inline int32_t assembly_size(const Assembly *assembly) {
  return assembly->width - (assembly->framed ? 2 : 0);
}

// Ends the board, and refuses it unless it is square.
nq_status assembly_finish(Assembly *assembly, nq_position *position, nq_error *error);

#endif
