// The first few rows of a search, as masks.
#ifndef ENGINE_BITMASK_PREFIX_H
#define ENGINE_BITMASK_PREFIX_H

#include "base/bits.h"
#include "board/constraints.h"

typedef struct {
  int rows;         // filled so far
  uint32_t columns; // still free
  uint32_t rising;  // squares of the next row under attack along r + c; they move down a bit a row
  uint32_t falling; // along r - c; they move up
  uint8_t queens[NQ_MAX_N];
} Prefix;

static inline Prefix prefix_empty(int n) {
  return (Prefix){.columns = low_bits(n)};
}

// The squares still open `ahead` rows past the next one.
static inline uint32_t prefix_open(const Prefix *prefix, const Constraints *board, int ahead) {
  return prefix->columns & board->allowed[prefix->rows + ahead] &
         ~(prefix->rising >> ahead | prefix->falling << ahead);
}

static inline Prefix prefix_extend(Prefix prefix, uint32_t square) {
  prefix.queens[prefix.rows++] = (uint8_t)lowest_index(square);
  prefix.columns ^= square;
  prefix.rising = (prefix.rising | square) >> 1;
  prefix.falling = (prefix.falling | square) << 1;
  return prefix;
}

#endif
