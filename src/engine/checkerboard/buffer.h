// Memory that is reused from one list to the next, and grows when it must.
#ifndef ENGINE_CHECKERBOARD_BUFFER_H
#define ENGINE_CHECKERBOARD_BUFFER_H

#include "base/memory.h"

typedef struct {
  void *memory;
  size_t bytes;
} Buffer;

static inline void buffer_release(Buffer *buffer) {
  free(buffer->memory);
  *buffer = (Buffer){0};
}

// Room for `bytes`, or NULL. What the buffer held may be lost.
static inline void *buffer_reserve(Buffer *buffer, size_t bytes) {
  if (bytes > buffer->bytes || !buffer->memory) {
    buffer_release(buffer);
    buffer->memory = allocate_lines(bytes);
    buffer->bytes = buffer->memory ? bytes : 0;
  }
  return buffer->memory;
}

#endif
