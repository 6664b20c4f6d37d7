// Polls for a depth-first search, and tells how far that has come. It judges by the first few
// choices, as if every branch took as long as its siblings.
#ifndef ENGINE_POLLER_H
#define ENGINE_POLLER_H

#include "base/bits.h"
#include "engine/engine.h"

enum { MARKED_DEPTH = 3, STEPS_A_POLL = 1 << 13 };

// One may last over many searches, so that short ones poll as regularly as a long one.
typedef struct {
  const Poll *poll;            // may be NULL
  int searches, searches_done; // if a unit is several, which are taken to be equal
  uint64_t steps;
  bool stopped;
  int tried[MARKED_DEPTH], choices[MARKED_DEPTH];
} Poller;

// Notes that the search, `depth` choices down, takes the next of the `untried` among `all`.
static inline void poller_mark(Poller *poller, int depth, uint64_t all, uint64_t untried) {
  if (depth >= MARKED_DEPTH)
    return;
  poller->choices[depth] = bit_count(all);
  poller->tried[depth] = bit_count(all ^ untried);
}

// This and the next say whether to go on. A search that marks nothing gives a depth of 0.
static inline bool poller_ask(Poller *poller, int depth) {
  double share = 0;
  for (int level = LESSER(depth, MARKED_DEPTH) - 1; level >= 0; level--)
    share = (poller->tried[level] + share) / poller->choices[level];
  if (depth > 0)
    poll_share(poller->poll, (poller->searches_done + share) / GREATER(poller->searches, 1));
  poller->stopped = poller->stopped || poll_stop(poller->poll);
  return !poller->stopped;
}

static inline bool poller_step(Poller *poller, int depth) {
  return ++poller->steps % STEPS_A_POLL == 0 ? poller_ask(poller, depth) : !poller->stopped;
}

#endif
