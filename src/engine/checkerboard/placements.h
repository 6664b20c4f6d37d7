// Lists of placements: every way to put queens of one colour on a set of rows of one parity, and on
// columns of one parity. That is a small board of at most 16 by 16, numbered from 0 here.
#ifndef ENGINE_CHECKERBOARD_PLACEMENTS_H
#define ENGINE_CHECKERBOARD_PLACEMENTS_H

#include "engine/checkerboard/units.h"

enum {
  SLIDES_LEFT = 31, // a bit among the diagonals: see CellMap
  NO_CELL = UINT16_MAX,
  MOST_QUEENS = 12,                 // more on one small board are hopeless up to n = 32
  FALLING_BASE = 32 + MOST_HALF - 1 // the bit of the diagonal through the corner
};

typedef struct {
  uint64_t diagonals; // bits row + column, and FALLING_BASE + column - row
  uint64_t squares;   // the cell in the top 16 bits; below it the columns, the first row's lowest
} Placement;

// A "cell" is the placements on one column set. It goes by that set's place in the unit's sets.
static inline uint32_t cell_of(Placement placement) {
  return (uint32_t)(placement.squares >> 4 * MOST_QUEENS);
}

// The column sets that one colour may use on one parity.
typedef struct {
  int width;
  uint32_t cells;
  // For a whole set, its cell. For a part of one, the columns that can be added to it.
  uint16_t next[1 << MOST_HALF];
  // For each cell, the cell of its set moved one column to the left, or NO_CELL. If an even and an
  // odd set can both move, their count is that of the moved pair, and is copied. To spare the join
  // that work, their placements hold SLIDES_LEFT, which the sieve takes for a diagonal.
  uint16_t slid[MOST_HALF_SETS];
  bool complement;
} CellMap;

// The light colour takes the complement of each set. Unless `slides`, no cell has one to its left.
void cell_map_make(CellMap *map, const ColumnSets *columns, int width, bool complement,
                   bool slides);

// Reused from list to list.
typedef struct {
  Placement *items;
  size_t count, room;
  uint32_t cell_lengths[MOST_HALF_SETS];
} Placements;

nq_status placements_find(Placements *found, uint32_t rows, const CellMap *map, const Poll *poll);

#endif
