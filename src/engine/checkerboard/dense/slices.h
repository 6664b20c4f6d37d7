// The fixed side of a join: a list in slices of 512 placements.
#ifndef ENGINE_CHECKERBOARD_DENSE_SLICES_H
#define ENGINE_CHECKERBOARD_DENSE_SLICES_H

#include "engine/checkerboard/dense/cover.h"

typedef struct {
  _Alignas(64) BitMatrix holds;
  uint64_t shared; // the diagonals that every lane holds
  uint16_t cells[SLICE_BUNDLES];
} Slice;

typedef struct {
  Slice *slices;
  size_t slice_count, placements;
  Buffer buffer;
} Fixed;

// What building one needs for a while.
typedef struct {
  nq_kernel kernel;
  Cover cover;
  Buffer sorted;
} Slicer;

size_t fixed_bytes(size_t placements, uint32_t cells);
nq_status fixed_make(Fixed *fixed, const Placements *found, uint32_t cells, Slicer *slicer,
                     const Poll *poll);

#endif
