// Counts a ring unit by sweeping its cuts.
//
// Moving a cut past a light line only slides the heavy queens, and past a heavy line only the light
// ones. So the light colour is counted afresh only after a light line on both axes, its counts are
// summed along the sweep, and the heavy colour meets the sum only before a heavy line on both axes.
// Where such a line is the partner's, that depends on the partner's set.
//
// Each row cut sums along the columns first, in a table with a row for each column set. Finished
// sums are transposed into a table for their column cut, which has a row for each row set, and from
// there become the weights. So every step works on whole rows, and touches only those that it
// needs.
#ifndef ENGINE_CHECKERBOARD_RINGS_SWEEP_H
#define ENGINE_CHECKERBOARD_RINGS_SWEEP_H

#include "engine/checkerboard/rings/heavy.h"
#include "engine/checkerboard/rings/stops.h"

typedef struct {
  Heavy heavy;
  Course courses[2]; // of the ROWS and the COLUMNS
  Cells fresh[2];    // of the light colour's FIXED and STREAMED list
  Buffer tables, wide_weights;
} Sweeper;

void sweeper_start(Sweeper *sweeper);
void sweeper_release(Sweeper *sweeper); // it can be used again

nq_status sweep_rings(Sweeper *sweeper, Dense *dense, const RingUnit *unit, const Poll *poll,
                      Yield *yield);

#endif
