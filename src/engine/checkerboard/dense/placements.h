// Lists of placements: every way to put queens of one colour on a set of rows of one parity, and on
// columns of one parity. That is a small board of at most 16 by 16, numbered from 0 here.
#ifndef ENGINE_CHECKERBOARD_DENSE_PLACEMENTS_H
#define ENGINE_CHECKERBOARD_DENSE_PLACEMENTS_H

#include "engine/checkerboard/buffer.h"
#include "engine/checkerboard/units/class.h"
#include "engine/engine.h"

enum {
  MOST_QUEENS = 12,                  // more on one small board are hopeless up to n = 32
  DIAGONALS = 31,                    // in each direction, at most
  FALLING_BASE = 32 + MOST_HALF - 1, // see diagonals_through
  CELL_SHIFT = 4 * MOST_QUEENS
};

// Each queen's column in four bits, the first row's lowest, and the cell in the top 16 bits.
typedef uint64_t Placement;

static inline uint32_t cell_of(Placement placement) {
  return (uint32_t)(placement >> CELL_SHIFT);
}

// A square's rising and falling diagonal, as two bits.
static inline uint64_t diagonals_through(int row, int column) {
  return (UINT64_C(1) << row | UINT64_C(1) << (FALLING_BASE - row)) << column;
}

// The column sets that a list is to have. A "cell" is the placements on one of them, and goes by
// that set's place here.
typedef struct {
  int width;
  uint32_t count;
  uint32_t sliding; // so many at the end need not be joined with the other list's sliding cells
  uint16_t sets[MOST_HALF_SETS];
} Cells;

typedef struct {
  uint32_t rows; // which are the board's columns, if it is transposed
  const Cells *cells;
  uint64_t name; // the same only for the same cells and barred squares, until dense_forget
  uint16_t barred[MOST_QUEENS]; // the columns that each of the rows' queens may not take
} SmallBoard;

// Reused from list to list.
typedef struct {
  Placement *items;
  size_t count;
  Buffer buffer;
  uint32_t cell_lengths[MOST_HALF_SETS];
  // For a whole column set, its cell. For a part of one, the columns that can be added to it.
  uint16_t next[1 << MOST_HALF];
} Placements;

nq_status placements_find(Placements *found, const SmallBoard *board, const Poll *poll);

#endif
