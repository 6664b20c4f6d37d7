// Two searches that are written to be read. Each visits the solutions of a board in lexicographic
// order, and serves both for counting and for listing.
#ifndef ENGINE_REFERENCE_REFERENCE_H
#define ENGINE_REFERENCE_REFERENCE_H

#include "engine/engine.h"

enum { REFERENCE_STEPS_A_POLL = 1 << 14 };

typedef struct {
  // Returns nonzero to stop. Rows and columns count from 1. Only backtrack_search reports anything
  // but NQ_STEP_SOLUTION, and only if `every_step`.
  int (*on_step)(const nq_step *step, void *context);
  void *context;
  bool every_step;
  const Poll *poll; // may be NULL
  uint64_t placed;  // queens, so far
} Visitor;

// Both return false if the visitor or its poll stopped them.
bool backtrack_search(const Constraints *board, Visitor *visitor);
bool permutation_search(const Constraints *board, Visitor *visitor);

// Counts a queen placed, and says whether to go on.
static inline bool visitor_placed(Visitor *visitor) {
  return ++visitor->placed % REFERENCE_STEPS_A_POLL != 0 || !poll_stop(visitor->poll);
}

#endif
