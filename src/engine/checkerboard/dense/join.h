// The dense join's kernel. A join finds the "hits" of two lists: the pairs of a fixed and a
// streamed placement that share no diagonal.
#ifndef ENGINE_CHECKERBOARD_DENSE_JOIN_H
#define ENGINE_CHECKERBOARD_DENSE_JOIN_H

#include "engine/checkerboard/dense/slices.h"
#include "engine/checkerboard/dense/stream.h"
#include "simd/choice.h"

// How the two small boards lie. In the fixed list's numbers, a streamed queen's diagonals are
// row + column + rising_shift and column - row + falling_shift. If the streamed list is transposed,
// its rows are the board's columns, and the second is row - column + falling_shift.
typedef struct {
  int rising_shift, falling_shift;
  bool transposed;
} Alignment;

typedef struct {
  _Alignas(64) uint64_t tables[MOST_TABLES * MOST_HALF * MOST_HALF * BLOCK_WORDS];
  _Alignas(64) uint64_t alive[BAND_LENGTH / 64 + BLOCK_WORDS];
  uint16_t alive_before[BAND_LENGTH / 64 + 1]; // each word
  uint16_t survivors[BAND_LENGTH + 64];
} JoinScratch;

typedef struct {
  const Fixed *fixed;
  const Stream *stream;
  Alignment alignment;
  size_t first_slice, slice_step; // the slices that take part
  size_t stretch_length;          // in placements, a multiple of BAND_LENGTH
  // The hits of each fixed cell (a row here) and streamed cell are added to these entries, which
  // stop at UINT16_MAX and never wrap. A row has room for its cells rounded up to 16.
  uint16_t *entries;
  size_t stride;
  JoinScratch *scratch;
  const Poll *poll;
} Join;

typedef struct {
  // Adds the pairs that it really tested to `tested`. Returns false if cancelled.
  bool (*join)(const Join *join, uint64_t *tested);
  uint32_t (*greatest)(const uint16_t *entries, size_t count);
  // Adds the entries to `totals`, or overwrites those, and leaves zeros behind.
  void (*drain)(uint16_t *entries, uint32_t *totals, size_t count, bool overwrite);
} DenseKernel;

SIMD_DECLARE(DenseKernel, dense_kernel);

#endif
