// The checkerboard engine's tuning. Nothing here changes a unit or its subtotal.
#ifndef ENGINE_CHECKERBOARD_TUNING_H
#define ENGINE_CHECKERBOARD_TUNING_H

#include "engine/engine.h"

enum {
  // Slices that the cover chooses together. More makes the sieve better, and slower to build.
  COVER_GROUP_SLICES = 1024,
  // The dense join has no sieve where cells are shorter than this on average.
  SHORTEST_SIEVED_CELL = 7,
  // Streamed placements that are sieved at once; their numbers share the L1 cache with the tables.
  BAND_LENGTH = 8192,
  // A sieve of this many diagonals leaves about one placement in fifty.
  DIAGONALS_FOR_FEW_SURVIVORS = 7,
  // A part of a ring's weights may outgrow the L2 cache, since its lookups are prefetched, and
  // small parts make short runs of pieces. This is about a core's share of a server's L3 cache.
  MOST_WEIGHTS_PART_BYTES = 4 << 20,
  // Weights that have been asked for, and not yet added. Their lines must fit the L1 cache.
  HITS_IN_FLIGHT = 256,
  // The pieces of the anchors that use one part together.
  CHUNK_BYTES = 2 << 20,
  // Two runs of pieces with fewer pairs than this do not repay the making of tables.
  FEWEST_SLICED_PAIRS = 2048,
  FEWEST_PERMUTED_PAIRS = 512,
  // The L2 cache that is assumed where hwloc reports none.
  DEFAULT_L2_BYTES = 512 << 10,
  // The most that a thread takes so as to keep its lists from one unit to the next.
  MOST_KEPT_BYTES = 1 << 30
};

// What one thread goes by. The self-test lowers the limits, to reach on a small board the loops
// that only large boards need.
typedef struct {
  nq_kernel kernel;
  size_t memory;
  size_t stretch_bytes;      // of a stream, that every slice meets before the next
  size_t weights_part_bytes; // of the light counts, that a chunk of anchors looks up together
  size_t chunk_bytes;        // of those anchors' pieces
  size_t fewest_table_pairs;
  uint32_t tally_ceiling;  // a 16-bit tally that reaches it is counted again in parts
  uint32_t weight_ceiling; // a weight that reaches it does not fit the 16-bit table
} Settings;

static inline Settings settings_for(const Tuning *tuning) {
  const size_t l2_bytes = tuning->l2_bytes ? tuning->l2_bytes : DEFAULT_L2_BYTES;
  return (Settings){.kernel = tuning->kernel,
                    .memory = tuning->memory,
                    .stretch_bytes = l2_bytes / 2,
                    .weights_part_bytes = LESSER(4 * l2_bytes, MOST_WEIGHTS_PART_BYTES),
                    .chunk_bytes = CHUNK_BYTES,
                    .fewest_table_pairs = tuning->kernel == NQ_KERNEL_AVX512 ? FEWEST_PERMUTED_PAIRS
                                                                             : FEWEST_SLICED_PAIRS,
                    .tally_ceiling = UINT16_MAX,
                    .weight_ceiling = INT16_MAX + 1};
}

#endif
