// For the kernel only: tallies a slice that is made of bundles, which suits short streamed cells.
//
//   entries[a bundle's cell][streamed cell] += the bundle's bits in the hits of each survivor
//
// Each half of a byte is a bundle, so counting the bits in each half gives the hits of 128 pairs of
// cells at once. Those sums belong to as many different rows of the tally. So a batch of 16
// streamed cells is summed together and transposed, which leaves 16 neighbouring entries for each
// row.
#ifndef ENGINE_CHECKERBOARD_DENSE_BUNDLED_H
#define ENGINE_CHECKERBOARD_DENSE_BUNDLED_H

#include "engine/checkerboard/dense/pair_tables.h"
#include "engine/checkerboard/dense/sieve.h"

enum { SURVIVORS_A_BYTE = UINT8_MAX / BUNDLE_LANES };

// For the bundles in the low (0) or the high (1) half of each byte. `starts` has where each
// bundle's row of the tally begins.
static void add_batch(const uint32_t *starts, Block sums[BUNDLED_BATCH], size_t half,
                      uint16_t *entries) {
  enum { QUARTER = SLICE_BUNDLES / 4 };
  blocks_transpose_bytes(sums);
  for (size_t byte = 0; byte < BUNDLED_BATCH; byte++) {
    // The rows are read first, because a load after a store waits for that store's address.
    const uint32_t *rows = starts + 2 * byte + half;
    const uint32_t row[4] = {rows[0], rows[QUARTER], rows[2 * QUARTER], rows[3 * QUARTER]};
    const Block sum = sums[byte];
#pragma GCC unroll 4
    for (int quarter = 0; quarter < 4; quarter++)
      block_tally_quarter(sum, quarter, entries + row[quarter]);
  }
}

// The survivors go in twos. One is always looked at before those, and counts if they are odd. Each
// two are added to a plane of ones, so that only the carries need counting.
ALWAYS_INLINE void sum_bundles(Probes probes, int table_count, size_t first, size_t end,
                               Block *low_sums, Block *high_sums) {
  INVARIANT(end - first <= SURVIVORS_A_BYTE);
  const size_t odd = (end - first) % 2;
  Block ones = hits_if(odd, probes, first, table_count), low = {0}, high = {0};
  for (size_t at = first + odd; at < end; at += 2) {
    const Block twos = block_add_two(&ones, hits_of(probes, at, table_count),
                                     hits_of(probes, at + 1, table_count));
    FOR_EACH_VECTOR(v) {
      low.vector[v] += bits_count_low_halves(twos.vector[v] & LOW_HALVES);
      high.vector[v] += bits_count_low_halves(twos.vector[v] >> 4 & LOW_HALVES);
    }
  }
  FOR_EACH_VECTOR(v) {
    low_sums->vector[v] = 2 * low.vector[v] + bits_count_low_halves(ones.vector[v] & LOW_HALVES);
    high_sums->vector[v] =
        2 * high.vector[v] + bits_count_low_halves(ones.vector[v] >> 4 & LOW_HALVES);
  }
}

// The few cells that have more survivors than a byte can sum take their batch round again.
ALWAYS_INLINE void tally_bundled(const Join *join, const Stretch *stretch, const Level *survivors,
                                 const uint16_t *cells, int table_count) {
  const Probes probes = probes_of(join, survivors);
  uint32_t starts[SLICE_BUNDLES];
  for (int i = 0; i < SLICE_BUNDLES; i++)
    starts[i] = cells[i] * (uint32_t)join->stride + stretch->first_cell;
  for (uint32_t batch = 0; batch < stretch->cells; batch += BUNDLED_BATCH) {
    const uint32_t *bounds = survivors->bounds + batch;
    for (uint32_t done = 0, longest = 1; done < longest; done += SURVIVORS_A_BYTE) {
      Block sums[2][BUNDLED_BATCH];
      for (int cell = 0; cell < BUNDLED_BATCH; cell++) {
        const uint32_t end = bounds[cell + 1], first = LESSER(bounds[cell] + done, end);
        longest = GREATER(longest, end - bounds[cell]);
        sum_bundles(probes, table_count, first, LESSER(first + SURVIVORS_A_BYTE, end),
                    &sums[0][cell], &sums[1][cell]);
      }
      add_batch(starts, sums[0], 0, join->entries + batch);
      add_batch(starts, sums[1], 1, join->entries + batch);
    }
  }
}

#endif
