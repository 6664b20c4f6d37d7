// The dense join:
//
//   entries[f][s] += the placements of fixed cell f and streamed cell s that share no diagonal
//
// Every slice meets one stretch of the stream before any meets the next, so that the stretch and
// its part of the tally stay in the L2 cache. The sieve leaves a slice some "survivors" of the
// stretch, the pair tables give their hits, and those are tallied in one of three ways.
#include "engine/checkerboard/dense/bundled.h"
#include "engine/checkerboard/dense/scattered.h"
#include "engine/checkerboard/dense/unbundled.h"

// Each number of tables has its own loop.
#define TALLY_WITH(kind, table_count)                                                              \
  static void kind##_##table_count(const Join *join, const Stretch *stretch,                       \
                                   const Level *survivors, const uint16_t *cells) {                \
    tally_##kind(join, stretch, survivors, cells, table_count);                                    \
  }

TALLY_WITH(bundled, 1)
TALLY_WITH(bundled, 2)
TALLY_WITH(bundled, 3)
TALLY_WITH(unbundled, 3)
TALLY_WITH(unbundled, 4)
TALLY_WITH(unbundled, 5)
TALLY_WITH(unbundled, 6)
TALLY_WITH(scattered, 3)
TALLY_WITH(scattered, 4)
TALLY_WITH(scattered, 5)
TALLY_WITH(scattered, 6)

typedef void TallySlice(const Join *, const Stretch *, const Level *, const uint16_t *cells);

static TallySlice *const TALLIES[][MOST_TABLES] = {
    [BUNDLED] = {bundled_1, bundled_2, bundled_3},
    [UNBUNDLED] = {NULL, NULL, unbundled_3, unbundled_4, unbundled_5, unbundled_6},
    [SCATTERED] = {NULL, NULL, scattered_3, scattered_4, scattered_5, scattered_6}};

// Returns false if cancelled.
static bool join_stretch(const Join *join, Stretch *stretch, size_t end_slice, uint64_t *tested) {
  const Fixed *fixed = join->fixed;
  TallySlice *tally = TALLIES[join->tallying][tables_for(bit_count(join->stream->rows)) - 1];
  INVARIANT(tally);
  const size_t bundles = SLICE_LANES / fixed->bundle_lanes;
  bool stopped = false;
  for (size_t i = join->first_slice; i < end_slice && !stopped; i++) {
    if (join->sampling->inner_step > 1 &&
        i / SAMPLED_SLICES % join->sampling->inner_step != join->sampling->first_inner)
      continue;
    const Level *survivors = survivors_of(join, stretch, &fixed->paths[i]);
    build_pair_tables(join, fixed->slices[i]);
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the table has every list that can occur
    tally(join, stretch, survivors, fixed->cells + i * bundles);
    *tested += (uint64_t)SLICE_LANES * survivors->bounds[stretch->cells];
    stopped = poll_stop(join->poll);
  }
  for (size_t row = 0; join->tallying == UNBUNDLED && row < join->fixed_cells; row++)
    drain_row(join, stretch->first_cell, row);
  return !stopped;
}

static bool join_lists(const Join *join, uint64_t *tested) {
  const Stream *stream = join->stream;
  INVARIANT(join->stride >= round_up(stream->cells, BUNDLED_BATCH));
  Stretch stretch = {0};
  for (size_t first = 0; first < stream->count;) {
    const bool slides = first >= stream->starts[stream->first_sliding];
    first = stretch_start(join, first, &stretch);
    const size_t end_slice = slides ? join->fixed->first_sliding : join->fixed->slice_count;
    if (!join_stretch(join, &stretch, LESSER(join->end_slice, end_slice), tested))
      return false;
  }
  return true;
}

static uint32_t greatest_of(const uint16_t *entries, size_t count) {
  uint16_t greatest = 0;
  for (size_t i = 0; i < count; i++)
    greatest = GREATER(greatest, entries[i]);
  return greatest;
}

ALWAYS_INLINE void swap_corners(BitMatrix matrix, int span, uint64_t mask) {
  for (int row = 0; row < 64; row = (row + span + 1) & ~span) {
    Block upper = block_load(matrix[row]), lower = block_load(matrix[row + span]);
    FOR_EACH_VECTOR(v) {
      bits_swap_corners(&upper.vector[v], &lower.vector[v], span, (Bits){0} + mask);
    }
    block_store(matrix[row], upper);
    block_store(matrix[row + span], lower);
  }
}

// Eight 64 by 64 transposes side by side, each swapping ever smaller corners.
static void transpose(BitMatrix matrix) {
  swap_corners(matrix, 32, UINT64_C(0x00000000ffffffff));
  swap_corners(matrix, 16, UINT64_C(0x0000ffff0000ffff));
  swap_corners(matrix, 8, UINT64_C(0x00ff00ff00ff00ff));
  swap_corners(matrix, 4, UINT64_C(0x0f0f0f0f0f0f0f0f));
  swap_corners(matrix, 2, UINT64_C(0x3333333333333333));
  swap_corners(matrix, 1, UINT64_C(0x5555555555555555));
}

const DenseKernel SIMD_NAME(dense_kernel) = {join_lists, greatest_of, transpose};
