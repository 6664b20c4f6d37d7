// The fixed side of a join: placements on the even columns, turned on their side 512 at a time.
#ifndef ENGINE_CHECKERBOARD_SLICES_H
#define ENGINE_CHECKERBOARD_SLICES_H

#include "engine/checkerboard/buffer.h"
#include "engine/checkerboard/placements.h"

enum {
  SLICE_LANES = 512,
  BLOCK_WORDS = SLICE_LANES / 64,
  QUARTERS = 4,
  QUARTER_CELLS = 16, // one for each byte of a quarter of a block
  NO_DIAGONAL = 31,   // bits that no placement's diagonals reach
  LANE_IN_USE = 63
};

// Word w of entry d has a bit for each of lanes 64 w to 64 w + 63 whose placement holds diagonal d.
typedef uint64_t BitMatrix[64][BLOCK_WORDS];

typedef struct {
  _Alignas(64) BitMatrix holds;
  uint64_t shared; // sparse: the diagonals that every lane holds
  // Sparse: each lane's cell. Dense: only the first four, each quarter's first place in the tally.
  uint16_t cells[SLICE_LANES];
} Slice;

typedef struct {
  Slice *slices;
  size_t slice_count, placements;
  uint16_t *places; // dense: each cell's place in the tally; the empty ones share a spare place
  Buffer buffer;
} Fixed;

// Puts a lane's diagonals in a matrix that matrix_transpose will then turn on its side.
static inline void matrix_set_lane(BitMatrix matrix, size_t lane, uint64_t diagonals) {
  matrix[lane % 64][lane / 64] = diagonals | UINT64_C(1) << LANE_IN_USE;
}

void matrix_transpose(BitMatrix matrix);

// For the dense tally. Each byte of a slice holds eight placements of one cell, and cells of like
// length share a quarter, to keep the padding low.
nq_status slice_by_cell(Fixed *fixed, const Placements *found, uint32_t cells, const Poll *poll);

// For the sparse join, once the sieve has arranged the placements.
nq_status slice_in_order(Fixed *fixed, const Placements *found, const Poll *poll);

#endif
