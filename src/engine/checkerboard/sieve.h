// For the kernels only: strikes out the streamed placements that hold a diagonal which the whole
// slice shares. cover.h sees to it that there are such diagonals.
#ifndef ENGINE_CHECKERBOARD_SIEVE_H
#define ENGINE_CHECKERBOARD_SIEVE_H

#include "engine/checkerboard/join.h"
#include "simd/simd.h"

// The stream's bitmaps for the diagonals that are fatal against one slice.
typedef struct {
  uint64_t fatal;
  const uint64_t *present;
  const uint64_t *bitmaps[2 * MOST_QUEENS + 1];
  int count;
} Sieve;

static inline void sieve_for(const Join *join, const Slice *slice, Sieve *sieve) {
  const uint64_t rising = (uint32_t)slice->shared, falling = slice->shared >> 32;
  const int lag = join->lag;
  uint64_t fatal = (lag < 0 ? rising << -(lag + 1) : rising >> (lag + 1)) & low_bits(DIAGONALS);
  fatal |= ((lag < 0 ? falling >> -lag : falling << lag) & low_bits(DIAGONALS)) << 32;
  fatal |= slice->shared & UINT64_C(1) << SLIDES_LEFT;
  sieve->fatal = fatal;
  sieve->present = join->stream->bitmaps + LANE_IN_USE * join->stream->bitmap_words;
  for (sieve->count = 0; fatal; fatal &= fatal - 1)
    sieve->bitmaps[sieve->count++] =
        join->stream->bitmaps + (size_t)lowest_index(fatal) * join->stream->bitmap_words;
}

// A bit for each placement that is left, in the block that begins at this word of the bitmaps.
ALWAYS_INLINE Block sift(const Sieve *sieve, size_t word) {
  Block block = block_load(sieve->present + word);
  for (int i = 0; i < sieve->count; i++)
    block = block_without(block, block_load(sieve->bitmaps[i] + word));
  return block;
}

#endif
