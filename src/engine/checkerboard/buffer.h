// Memory that is reused from one join to the next, and grows when it must.
#ifndef ENGINE_CHECKERBOARD_BUFFER_H
#define ENGINE_CHECKERBOARD_BUFFER_H

#include "base/memory.h"

// AddressSanitizer takes the room beyond the `bytes` that were asked for as out of bounds.
typedef struct {
  void *memory;
  size_t bytes, room;
} Buffer;

static inline void buffer_release(Buffer *buffer) {
  free(buffer->memory);
  *buffer = (Buffer){0};
}

// Room for `bytes`, or NULL. If the buffer has to grow, it holds zeros and what it held is lost.
void *buffer_reserve(Buffer *buffer, size_t bytes);

// The same, but what the buffer held is kept, even after a failure. It never shrinks.
void *buffer_extend(Buffer *buffer, size_t bytes);

// What a buffer of that size may really take.
size_t buffer_footprint(size_t bytes);

#endif
