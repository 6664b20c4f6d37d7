// The kernels. A join finds the "hits" of one colour on one row set: the pairs of a fixed and a
// streamed placement that share no diagonal.
#ifndef ENGINE_CHECKERBOARD_JOIN_H
#define ENGINE_CHECKERBOARD_JOIN_H

#include "engine/checkerboard/slices.h"
#include "engine/checkerboard/stream.h"
#include "engine/checkerboard/tuning.h"
#include "simd/choice.h"

enum { LONGEST_BAND = 1 << 16 }; // streamed placements that 16 bits can number

// A number for each even column set (a row here) and each odd one. Entries stop at UINT16_MAX and
// never wrap. A row has room past its cells, which holds zeros.
typedef struct {
  uint16_t *entries;
  size_t rows, stride;
} Tally;

enum {
  BLOCK_LANE_WORDS = SLICE_LANES / 32,
  BATCH_WORDS = (PROBE_BATCH + 1) * BLOCK_LANE_WORDS // with room for a vector's overrun
};

// A batch of probes on its way from blocks to hits.
typedef struct {
  _Alignas(64) uint32_t words[BATCH_WORDS]; // 32 lanes' hits each
  uint32_t origins[BATCH_WORDS]; // the probe's cell times 2^16, plus the word's first lane
  uint32_t hits[BATCH_WORDS];    // one from each word: its origin, with its own lane
  uint32_t cells[PROBE_BATCH];   // each probe's, times 2^16
  uint32_t marks[BATCH_WORDS];   // for each vector of words, those not zero
} HitScratch;

typedef struct {
  _Alignas(64) uint64_t tables[MOST_TABLES * MOST_HALF * MOST_HALF * BLOCK_WORDS];
  HitScratch hits;
  _Alignas(64) uint64_t alive[LONGEST_BAND / 64];
  uint16_t survivors[LONGEST_BAND + 64];
} JoinScratch;

// What the kernels did, for the benchmark.
typedef struct {
  uint64_t blocks; // of 512 pairs, really tested
  uint64_t hits;   // that the sparse kernels took one by one
} JoinWork;

typedef struct {
  const Fixed *fixed;
  const Stream *stream;
  // Each list's rows are numbered from its own first. A streamed queen's diagonals, in the fixed
  // list's numbers, are row + column + lag + 1 and column - row - lag.
  int lag;
  size_t first_slice, slice_step; // the slices that take part
  size_t l2_bytes;
  JoinScratch *scratch;
  JoinWork *work;
  const Poll *poll;
} Join;

// Each returns false if cancelled.
typedef struct {
  // Adds the hits to the tally.
  bool (*tally)(const Join *join, Tally tally);
} DenseKernel;

typedef struct {
  bool (*tally)(const Join *join, Tally tally);
  // Adds to `sum` the tally's entry for each hit.
  bool (*probe)(const Join *join, Tally tally, uint128 *sum);
} SparseKernel;

// Whole-tally arithmetic, on tallies of one shape.
typedef struct {
  // Overwrites the entries whose column sets both slide left, from the entries that they slide to.
  void (*copy_slid)(Tally tally, const CellMap maps[2]);
  // Multiplies each entry by its column sets' weight, if `columns` is not NULL. Returns a bound on
  // the products; if that is past 16 bits, the tally is of no further use.
  uint32_t (*weigh)(Tally tally, const ColumnSets columns[2]);
  // Adds `from` times `weight` to `to`, or overwrites it. The caller sees to it that the sums fit.
  void (*add)(Tally to, Tally from, unsigned weight, bool overwrite);
  uint64_t (*dot)(Tally first, Tally second);
} TallyKernel;

SIMD_DECLARE(DenseKernel, dense_kernel);
SIMD_DECLARE(SparseKernel, sparse_kernel);
SIMD_DECLARE(TallyKernel, tally_kernel);

#endif
