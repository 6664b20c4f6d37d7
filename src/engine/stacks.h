// The order of work in a depth-first search that fills vectors.
//
// Each level has a stack of states. A pass takes the top of one stack, packs the children onto the
// next and packs back the parents that have more. The search goes deeper when the next stack holds
// a full pass, so the lanes stay full and the memory bounded.
#ifndef ENGINE_STACKS_H
#define ENGINE_STACKS_H

#include "base/bits.h"
#include "base/error.h"
#include "engine/engine.h"

enum {
  PASS_STATES = 512, // states that one pass takes; two stacks' worth should sit in the L1 cache
  // Room for one pass's children on top of a full stack, and for spare lanes. The rest keeps a
  // state's arrays from lying about 4 KiB apart, where a load can stall on an unrelated store.
  STACK_ROOM = 2 * PASS_STATES + 256,
  PASSES_A_POLL = 1024
};

// Calls `pass`, which keeps `waiting` up to date, until the levels from `top` to before `end` are
// empty. Level `end` must stay so.
ALWAYS_INLINE nq_status drain_stacks(const unsigned *waiting, int top, int end,
                                     void (*pass)(void *search, int level), void *search,
                                     const Poll *poll) {
  unsigned passes = 0;
  // Levels above `top` are spent. The top one is drained; a lower one waits for a full pass.
  for (int level = top; top < end;) {
    if (level == top && waiting[level] == 0) {
      level = ++top;
    } else if (level > top && waiting[level] < PASS_STATES) {
      level--;
    } else {
      // A state has one child a pass, so the children and a vector past them fit in STACK_ROOM.
      INVARIANT(level < end && waiting[level + 1] < PASS_STATES);
      pass(search, level);
      level += waiting[level + 1] >= PASS_STATES;
      if (++passes % PASSES_A_POLL == 0 && poll_stop(poll))
        return NQ_CANCELLED;
    }
  }
  return NQ_OK;
}

#endif
