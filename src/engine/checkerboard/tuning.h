// The checkerboard engine's tuning. Nothing here changes a unit or its subtotal.
#ifndef ENGINE_CHECKERBOARD_TUNING_H
#define ENGINE_CHECKERBOARD_TUNING_H

#include "nqueens.h"

// The sparse probe wins over the dense tally once hits are rarer than one in this many pairs, by
// hit_rate's guess. A byte popcount in hardware keeps the dense tally ahead for longer. The
// NEON figure is taken from AVX-512's, which has one too, and has not been measured.
static const double SPARSE_PAIRS_A_HIT[] = {[NQ_KERNEL_SCALAR] = 500,
                                            [NQ_KERNEL_AVX2] = 2300,
                                            [NQ_KERNEL_AVX512] = 3000,
                                            [NQ_KERNEL_NEON] = 3000};

// About this share of the streamed placements do not hold one diagonal that a slice shares.
static const double SPARED_BY_A_DIAGONAL = 0.62;

enum {
  // Probes whose hits are gathered together; their blocks share the L1 cache with the pair tables.
  PROBE_BATCH = 128,
  // If fewer than one probe in this many has a hit, a first pass that only tests pays for itself.
  RARE_HIT_PROBES = 3,
  // A slice's pair tables are built again for each stretch of the stream, so a stretch should give
  // this many probes for each block in them.
  PROBES_A_TABLE_BLOCK = 32,
  // The stream is sorted by ranges of cells whose part of the tally is this many L2 caches. Wider
  // ranges leave more of the sorting to the diagonals, which helps the sieve.
  L2_CACHES_A_RANGE = 2,
  // Slices that the cover chooses together. More makes the sieve better, and slower to build.
  COVER_GROUP_SLICES = 128,
  // The dense tally has no sieve where cells are shorter than this on average.
  SHORTEST_SIEVED_CELL = 14,
  // The L2 cache that is assumed where hwloc reports none.
  DEFAULT_L2_BYTES = 512 << 10,
  // The most that a thread takes so as to keep its lists from one unit to the next.
  MOST_KEPT_BYTES = 1 << 30
};

#endif
