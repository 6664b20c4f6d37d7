// The fixed side of a join: a list in slices of 512 placements.
#ifndef ENGINE_CHECKERBOARD_DENSE_FIXED_H
#define ENGINE_CHECKERBOARD_DENSE_FIXED_H

#include "engine/checkerboard/dense/matrix.h"
#include "engine/checkerboard/dense/placements.h"
#include "engine/checkerboard/tuning.h"

enum { LONGEST_PATH = 11 };

// Diagonals that every placement of a slice holds. Neighbouring slices' paths begin alike.
typedef struct {
  uint8_t length, diagonals[LONGEST_PATH];
} Path;

// A "bundle" is neighbouring lanes that are of one cell, and whose hits are tallied together.
typedef struct {
  size_t placements, slice_count;
  size_t first_sliding; // the slices from here on have the sliding cells
  size_t bundle_lanes;  // 1 or BUNDLE_LANES
  BitMatrix *slices;
  Path *paths;
  uint16_t *cells; // of each bundle, slice after slice
  Buffer buffer;
} Fixed;

size_t fixed_bytes(size_t placements, uint32_t cells, size_t bundle_lanes);

// Set `bundle_lanes` first. This spoils the list that was found, and needs as much again in
// `sorted`.
nq_status fixed_make(Fixed *fixed, Placements *found, const SmallBoard *board, Buffer *sorted,
                     const Settings *settings, const Poll *poll);

#endif
