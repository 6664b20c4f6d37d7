// Aligned memory, and arrays that grow by one item at a time. Release both with free().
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

// The array, perhaps moved, with room for more than `count` items. If memory is short this is NULL,
// and the array is as it was.
static inline void *with_room_after(void *items, size_t count, size_t *room, size_t item_bytes) {
  if (count < *room)
    return items;
  const size_t wider = count + count / 2 + 16;
  void *moved = realloc(items, wider * item_bytes);
  if (moved)
    *room = wider;
  return moved;
}

// Adds an item after the `count` that an array has. If memory is short this is false, and the
// array is as it was.
#define APPEND(items, count, room, ...)                                                            \
  __extension__({                                                                                  \
    void *roomy = with_room_after(items, count, &(room), sizeof *(items));                         \
    if (roomy)                                                                                     \
      ((items) = roomy)[(count)++] = __VA_ARGS__;                                                  \
    roomy != NULL;                                                                                 \
  })

#endif
