// Tells from a placement's columns alone whether it has a queen on a given diagonal.
#ifndef ENGINE_CHECKERBOARD_DENSE_CROSSING_H
#define ENGINE_CHECKERBOARD_DENSE_CROSSING_H

#include "engine/checkerboard/dense/placements.h"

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
