// For the kernel only: strikes out the streamed placements that hold a diagonal which the whole
// slice shares. cover.h sees to it that there are such diagonals.
#ifndef ENGINE_CHECKERBOARD_DENSE_SIEVE_H
#define ENGINE_CHECKERBOARD_DENSE_SIEVE_H

#include "engine/checkerboard/dense/join.h"
#include "simd/simd.h"

// The stream's bitmaps for the diagonals that are fatal against one slice.
typedef struct {
  const uint64_t *present;
  const uint64_t *bitmaps[2 * MOST_QUEENS + 1];
  int count;
} Sieve;

// The streamed list's bit for one of the fixed list's, or -1 if that diagonal misses its board.
static inline int streamed_diagonal(Alignment alignment, int bit) {
  if (bit == SLIDES_LEFT)
    return bit;
  if (bit < SLIDES_LEFT) {
    const int rising = bit - alignment.rising_shift;
    return rising >= 0 && rising < DIAGONALS ? rising : -1;
  }
  const int falling = bit - FALLING_BASE - alignment.falling_shift;
  return abs(falling) < MOST_HALF ? FALLING_BASE + (alignment.transposed ? -falling : falling) : -1;
}

static inline void sieve_for(const Join *join, const Slice *slice, Sieve *sieve) {
  const Stream *stream = join->stream;
  sieve->present = stream->bitmaps + LANE_IN_USE * stream->bitmap_words;
  sieve->count = 0;
  for (uint64_t shared = slice->shared; shared; shared &= shared - 1) {
    const int bit = streamed_diagonal(join->alignment, lowest_index(shared));
    if (bit >= 0)
      sieve->bitmaps[sieve->count++] = stream->bitmaps + (size_t)bit * stream->bitmap_words;
  }
}

// A bit for each placement that is left, in the block that begins at this word of the bitmaps.
ALWAYS_INLINE Block sift(const Sieve *sieve, size_t word) {
  Block block = block_load(sieve->present + word);
  for (int i = 0; i < sieve->count; i++)
    block = block_without(block, block_load(sieve->bitmaps[i] + word));
  return block;
}

#endif
