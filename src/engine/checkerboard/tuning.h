// The checkerboard engine's tuning. Nothing here changes a unit, and only the magnifier a subtotal.
#ifndef ENGINE_CHECKERBOARD_TUNING_H
#define ENGINE_CHECKERBOARD_TUNING_H

#include "base/bits.h"
#include "engine/engine.h"

enum {
  // The dense join has no sieve where cells are shorter than this on average.
  SHORTEST_SIEVED_CELL = 7,
  // A stream of six queens meets slices without bundles if its board is this wide, and a vector
  // holds a whole slice. One of more queens always does.
  UNBUNDLED_WIDTH = 12,
  // Scattering pays below so many hits for each slice and streamed cell. A row set's first join
  // expects that where one shade has so many queens more than the other.
  SCATTERED_HITS = 6,
  SCATTERED_LEAD = 6,
  // A stretch of a stream must repay each slice's pair tables, and fit the L2 cache.
  MOST_STRETCH_CELLS = 256,
  // Long enough for a whole batch of cells of eight queens, since half a batch costs as much.
  LONGEST_STRETCH = 1 << 19,
  // A sample takes so many slices in a row, which share the sieve's levels as in a whole join.
  SAMPLED_SLICES = 128,
  // Beyond these a band of weights, or a chunk of fragments, gains nothing from the cache.
  MOST_WEIGHTS_BAND_BYTES = 4 << 20,
  MOST_CHUNK_BYTES = 2 << 20,
  // Weights that have been asked for, and not yet added. Their lines must fit the L1 cache.
  HITS_IN_FLIGHT = 80,
  // Hits that may wait for the next loop, so that each loop has some weights to ask for.
  WAITING_HITS = 512,
  // A thread's share of the caches where hwloc reports none.
  DEFAULT_CACHE_BYTES = 2 << 20
};

// The most that a thread takes, if it is there, to keep its lists from one unit to the next.
static const size_t MOST_KEPT_BYTES = (size_t)4 << 30;

// What one thread goes by. The known answers lower the limits and raise the magnifier, to reach in
// an excerpt of a unit the loops and the values of a whole one.
typedef struct {
  nq_kernel kernel;
  size_t memory;
  int unbundled_width;
  int cover_reach;           // how far the streamed rows are taken to lie from the fixed ones
  size_t stretch_length;     // of a stream, that every slice meets before the next
  size_t weights_band_bytes; // of the light counts, that a chunk of anchors looks up together
  size_t chunk_bytes;        // of those anchors' fragments
  bool always_by_tables;     // even for runs of fragments that are too short to repay them
  uint32_t tally_ceiling;    // a 16-bit tally that reaches it is counted again in halves
  uint32_t weight_ceiling;   // a weight that reaches it does not fit the 16-bit table
  uint32_t magnifier;        // multiplies every tally, to give the later sums their greatest values
} Settings;

static inline Settings settings_for(const Tuning *tuning) {
  const size_t cache_bytes = tuning->cache_bytes ? tuning->cache_bytes : DEFAULT_CACHE_BYTES;
  const bool unbundles = (tuning->kernel == NQ_KERNEL_AVX512) != tuning->varied;
  Settings settings = {.kernel = tuning->kernel,
                       .memory = tuning->memory,
                       .unbundled_width = unbundles ? UNBUNDLED_WIDTH : NQ_MAX_N,
                       .cover_reach = 2,
                       .stretch_length = LONGEST_STRETCH,
                       .weights_band_bytes = LESSER(cache_bytes / 2, MOST_WEIGHTS_BAND_BYTES),
                       .chunk_bytes = LESSER(cache_bytes / 2, MOST_CHUNK_BYTES),
                       .tally_ceiling = UINT16_MAX,
                       .weight_ceiling = INT16_MAX + 1,
                       .magnifier = 1};
  if (tuning->varied) { // other slices, sieves and stretches, and other runs of fragments
    settings.cover_reach = 4;
    settings.stretch_length = LONGEST_STRETCH / 16 + 1;
    settings.weights_band_bytes /= 2;
    settings.chunk_bytes /= 3;
    settings.weight_ceiling /= 2;
  }
  return settings;
}

#endif
