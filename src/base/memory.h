// Allocation that vector loads and neighbouring threads can rely on. Release it with free().
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include "base/bits.h"

#include <stdlib.h>
#include <string.h>

// Whole cache lines, so that no two allocations share one. Returns NULL if memory is short.
static inline void *allocate_lines(size_t bytes) {
  return aligned_alloc(CACHE_LINE, round_up(bytes ? bytes : 1, CACHE_LINE));
}

static inline void *allocate_zeroed_lines(size_t bytes) {
  void *memory = allocate_lines(bytes);
  return memory ? memset(memory, 0, bytes) : NULL;
}

#endif
