// The first few rows of a search.
#ifndef ENGINE_BITMASK_PREFIX_H
#define ENGINE_BITMASK_PREFIX_H

#include "board/constraints.h"

typedef struct {
  int rows; // filled so far
  Front front;
  uint8_t queens[NQ_MAX_N];
} Prefix;

static inline Prefix prefix_empty(int n) {
  return (Prefix){.front = front_empty(n)};
}

// The squares still open `ahead` rows past the next one.
static inline uint32_t prefix_open(const Prefix *prefix, const Constraints *board, int ahead) {
  return front_safe(prefix->front, ahead) & board->allowed[prefix->rows + ahead];
}

static inline Prefix prefix_extend(Prefix prefix, const Constraints *board, uint32_t square) {
  prefix.queens[prefix.rows++] = (uint8_t)lowest_index(square);
  prefix.front = front_after(board->rule, prefix.front, square);
  return prefix;
}

#endif
