// How far a depth-first search has come, judged by its first few choices as if every branch took
// as long as its siblings.
#ifndef ENGINE_TRAIL_H
#define ENGINE_TRAIL_H

#include "base/bits.h"
#include "engine/engine.h"

enum { TRAIL_DEPTH = 3 };

typedef struct {
  int tried[TRAIL_DEPTH], choices[TRAIL_DEPTH];
} Trail;

// Notes that the search, `depth` choices down, takes the next of the `untried` among `all`.
static inline void trail_mark(Trail *trail, int depth, uint64_t all, uint64_t untried) {
  if (depth >= TRAIL_DEPTH)
    return;
  trail->choices[depth] = bit_count(all);
  trail->tried[depth] = bit_count(all ^ untried);
}

// Reports the share that lies behind a search that is `depth` choices down, and asks whether to
// stop.
static inline bool trail_poll(const Trail *trail, int depth, const Poll *poll) {
  double share = 0;
  for (int level = LESSER(depth, TRAIL_DEPTH) - 1; level >= 0; level--)
    share = (trail->tried[level] + share) / trail->choices[level];
  poll_share(poll, share);
  return poll_stop(poll);
}

#endif
