// Counts a unit by walking its lap.
//
// Each term is the sum, over the column sets, of the heavy count times the light one. A colour is
// joined afresh only when its rows change shape, and the heavy one only if some light count is
// not zero.
#ifndef ENGINE_CHECKERBOARD_LAPS_WALK_H
#define ENGINE_CHECKERBOARD_LAPS_WALK_H

#include "engine/checkerboard/laps/images.h"

// What the units of one family and tile share. It starts as zeros.
typedef struct {
  LapUnit ready_for; // its plan is NULL if none; its lap plays no part
  ColumnSets columns[2];
  Images images[2]; // by colour
  Buffer tables[2]; // likewise: each digit of its counts, for every even and odd set
} Walker;

void walker_release(Walker *walker); // it can be used again

nq_status walk_lap(Walker *walker, Dense *dense, const LapUnit *unit, const Poll *poll,
                   Yield *yield);

#endif
