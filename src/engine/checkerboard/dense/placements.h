// Lists of placements: every way to put queens of one colour on a set of rows of one parity, and on
// columns of one parity. That is a small board of at most 16 by 16, numbered from 0 here.
#ifndef ENGINE_CHECKERBOARD_DENSE_PLACEMENTS_H
#define ENGINE_CHECKERBOARD_DENSE_PLACEMENTS_H

#include "engine/checkerboard/buffer.h"
#include "engine/checkerboard/units/class.h"
#include "engine/engine.h"

enum {
  SLIDES_LEFT = 31,                 // a bit among the diagonals: see Cells
  MOST_QUEENS = 12,                 // more on one small board are hopeless up to n = 32
  FALLING_BASE = 32 + MOST_HALF - 1 // the bit of the diagonal through the corner
};

typedef struct {
  uint64_t diagonals; // bits row + column, and FALLING_BASE + column - row
  uint64_t squares;   // the cell in the top 16 bits; below it the columns, the first row's lowest
} Placement;

// The column sets that a list is to have. A "cell" is the placements on one of them, and goes by
// that set's place here.
typedef struct {
  int width;
  uint32_t count;
  uint16_t sets[MOST_HALF_SETS];
  // The caller needs no count for two cells that both have this mark. To spare the join that work,
  // their placements hold SLIDES_LEFT, which the sieve takes for a diagonal.
  bool slides[MOST_HALF_SETS];
} Cells;

static inline uint32_t cell_of(Placement placement) {
  return (uint32_t)(placement.squares >> 4 * MOST_QUEENS);
}

// Reused from list to list.
typedef struct {
  Placement *items;
  size_t count;
  Buffer buffer;
  uint32_t cell_lengths[MOST_HALF_SETS];
  // For a whole column set, its cell. For a part of one, the columns that can be added to it.
  uint16_t next[1 << MOST_HALF];
} Placements;

nq_status placements_find(Placements *found, uint32_t rows, const Cells *cells, const Poll *poll);

#endif
