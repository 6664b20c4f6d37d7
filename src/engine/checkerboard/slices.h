// The fixed side of a join: placements on the even columns, in slices of 512.
#ifndef ENGINE_CHECKERBOARD_SLICES_H
#define ENGINE_CHECKERBOARD_SLICES_H

#include "engine/checkerboard/buffer.h"
#include "engine/checkerboard/cover.h"

typedef struct {
  _Alignas(64) BitMatrix holds;
  uint64_t shared; // the diagonals that every lane holds
  // Where the cell's row of the tally begins: for each lane if sparse, for each byte if dense.
  uint32_t rows[SLICE_LANES];
} Slice;

typedef struct {
  Slice *slices;
  size_t slice_count, placements;
  Buffer buffer;
} Fixed;

typedef struct {
  Cover *cover; // scratch
  uint32_t cells, tally_stride;
  const Poll *poll;
} Slicing;

// For the sparse join: any placement may take any lane. Reorders `found`.
nq_status slice_freely(Fixed *fixed, Placements *found, const Slicing *slicing);

// For the dense tally: each byte of a slice holds placements of one cell.
nq_status slice_by_cell(Fixed *fixed, Placements *found, const Slicing *slicing);

#endif
