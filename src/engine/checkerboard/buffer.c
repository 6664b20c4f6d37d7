#include "engine/checkerboard/buffer.h"

#include <stdbool.h>
#include <sys/mman.h>

// Tables are read at random, so the large ones ask for huge pages, which spare the TLB.
enum { HUGE_PAGE = 2 << 20, FEWEST_HUGE_BYTES = 1 << 20 };

size_t buffer_footprint(size_t bytes) {
  return round_up(bytes, bytes < FEWEST_HUGE_BYTES ? CACHE_LINE : HUGE_PAGE);
}

void *buffer_reserve(Buffer *buffer, size_t bytes) {
  if (buffer->memory && bytes <= buffer->bytes)
    return buffer->memory;
  buffer_release(buffer);
  const bool huge = bytes >= FEWEST_HUGE_BYTES;
  bytes = buffer_footprint(bytes);
  void *memory = huge ? aligned_alloc(HUGE_PAGE, bytes) : allocate_lines(bytes);
  if (!memory)
    return NULL;
  if (huge)
    madvise(memory, bytes, MADV_HUGEPAGE); // only a wish
  *buffer = (Buffer){memset(memory, 0, bytes), bytes};
  return memory;
}

void *buffer_extend(Buffer *buffer, size_t bytes) {
  if (buffer->memory && bytes <= buffer->bytes)
    return buffer->memory;
  bytes += bytes / 8 + 4096;
  void *memory = realloc(buffer->memory, bytes);
  if (memory)
    *buffer = (Buffer){memory, bytes};
  return memory;
}
