#include "engine/checkerboard/buffer.h"

#include <stdbool.h>
#include <sys/mman.h>

// Tables are read at random, so the large ones ask for huge pages, which spare the TLB.
enum { HUGE_PAGE = 2 << 20, FEWEST_HUGE_BYTES = 1 << 20 };

// These are null unless AddressSanitizer is linked in.
__attribute__((weak)) void __asan_poison_memory_region(const volatile void *start, size_t bytes);
__attribute__((weak)) void __asan_unpoison_memory_region(const volatile void *start, size_t bytes);

static void *move_fence(Buffer *buffer, size_t bytes) {
  char *memory = buffer->memory;
  if (__asan_poison_memory_region && bytes < buffer->bytes)
    __asan_poison_memory_region(memory + bytes, buffer->bytes - bytes);
  else if (__asan_unpoison_memory_region)
    __asan_unpoison_memory_region(memory + buffer->bytes, bytes - buffer->bytes);
  buffer->bytes = bytes;
  return memory;
}

size_t buffer_footprint(size_t bytes) {
  return round_up(bytes, bytes < FEWEST_HUGE_BYTES ? CACHE_LINE : HUGE_PAGE);
}

void *buffer_reserve(Buffer *buffer, size_t bytes) {
  if (!buffer->memory || bytes > buffer->room) {
    buffer_release(buffer);
    const bool huge = bytes >= FEWEST_HUGE_BYTES;
    const size_t room = buffer_footprint(bytes);
    void *memory = huge ? aligned_alloc(HUGE_PAGE, room) : allocate_lines(room);
    if (!memory)
      return NULL;
    if (huge)
      madvise(memory, room, MADV_HUGEPAGE); // only a wish
    *buffer = (Buffer){memset(memory, 0, room), room, room};
  }
  return move_fence(buffer, bytes);
}

void *buffer_extend(Buffer *buffer, size_t bytes) {
  if (buffer->memory && bytes <= buffer->bytes)
    return buffer->memory;
  if (!buffer->memory || bytes > buffer->room) {
    const size_t room = bytes + bytes / 8 + 4096;
    void *memory = realloc(buffer->memory, room);
    if (!memory)
      return NULL;
    *buffer = (Buffer){memory, room, room};
  }
  return move_fence(buffer, bytes);
}
