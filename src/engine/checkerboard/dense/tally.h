// The result of a dense join: the hits of each fixed cell (a row here) and each streamed cell.
#ifndef ENGINE_CHECKERBOARD_DENSE_TALLY_H
#define ENGINE_CHECKERBOARD_DENSE_TALLY_H

#include "base/bits.h"

#include <stdbool.h>

// No entry reaches this, so the callers' sums and products have known bounds. Typical entries of
// n = 32 are a few thousand, and a count that did reach it would fail.
enum { ENTRY_BOUND = 1 << 20 };

// An entry is digits[0] + base * digits[1]. Nearly every tally needs only the first table, and then
// the second is NULL.
typedef struct {
  const uint16_t *digits[2];
  uint32_t base;
  size_t stride;
  uint64_t pairs; // of placements, that it comes from
  bool is_zero;   // never said of a sample
} Tally;

static inline uint32_t tally_at(const Tally *tally, size_t at) {
  return tally->digits[0][at] + (tally->digits[1] ? tally->base * tally->digits[1][at] : 0);
}

// An odd number of cache lines, so that a column of a table spreads over the cache's sets.
static inline size_t tally_stride(size_t length) {
  return (divide_up(length, 32) | 1) * 32;
}

#endif
