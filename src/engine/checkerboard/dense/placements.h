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
  // For a whole column set, its cell. For a subset of one, the columns that can be added to it.
  uint16_t next[1 << MOST_HALF];
} Placements;

nq_status placements_find(Placements *found, const SmallBoard *board, const Poll *poll);

// ---- Whether a placement has a queen on a given diagonal, from its columns alone

// How the two small boards lie. In the fixed list's numbers, a streamed queen's diagonals are
// row + column + rising_shift and column - row + falling_shift. If the streamed list is transposed,
// its rows are the board's columns, and the second is row - column + falling_shift.
typedef struct {
  int rising_shift, falling_shift;
  bool transposed;
} Alignment;

// Where a diagonal crosses a list's rows, in four bits for each as a Placement has them: at which
// column, and 1 where it misses the row.
typedef struct {
  uint64_t columns, missed;
} Crossing;

static const uint64_t NIBBLE_ONES = UINT64_C(0x1111111111111111);

// `diagonal` is the place of a bit of the fixed list's diagonals_through.
static inline Crossing crossing_of(uint32_t rows, int width, Alignment alignment, int diagonal) {
  Crossing crossing = {0, NIBBLE_ONES};
  const int falling = diagonal - FALLING_BASE - alignment.falling_shift;
  for (int shift = 0; rows; rows &= rows - 1, shift += 4) {
    const int row = lowest_index(rows);
    const int column = diagonal < DIAGONALS   ? diagonal - alignment.rising_shift - row
                       : alignment.transposed ? row - falling
                                              : row + falling;
    if (column >= 0 && column < width) {
      crossing.columns |= (uint64_t)column << shift;
      crossing.missed ^= UINT64_C(1) << shift;
    }
  }
  return crossing;
}

// Nonzero if any four bits are all zero, for those alone borrow when 1 is taken from each. It
// serves words and vectors of them.
#define ZERO_NIBBLES(word, ones) (((word) - (ones)) & ~(word) & (ones) << 3)

static inline bool crosses(Crossing crossing, Placement placement) {
  const uint64_t apart = (placement ^ crossing.columns) | crossing.missed;
  return ZERO_NIBBLES(apart, NIBBLE_ONES) != 0;
}

#endif
