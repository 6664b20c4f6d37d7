// Knuth's estimate of a search tree (1975): walk down it at random, and multiply the numbers of
// choices passed. The mean over walks that reach the last row, the others counting 0, is the count.
#ifndef ENGINE_TREE_PROBE_H
#define ENGINE_TREE_PROBE_H

#include "base/bits.h"
#include "base/random.h"
#include "board/constraints.h"

// Not for the torus.
static inline double probe_tree(const Constraints *board, uint64_t *random) {
  Front front = front_empty(board->n);
  double paths = 1;
  for (int row = 0; row < board->n; row++) {
    uint32_t open = front_safe(front, 0) & board->allowed[row];
    if (!open)
      return 0;
    const uint64_t choices = (uint64_t)bit_count(open);
    paths *= (double)choices;
    for (uint64_t skip = (random_next(random) >> 32) * choices >> 32; skip > 0; skip--)
      open &= open - 1;
    front = front_after(board->rule, front, lowest_bit(open));
  }
  return paths;
}

#endif
