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

#include "engine/checkerboard/rings/partners.h"
#include "engine/checkerboard/rings/stops.h"

typedef struct {
  uint32_t *sums;
  size_t stride;
} SumsTable;

// They share one buffer.
typedef struct {
  SumsTable along_columns;        // a row for each column set, an entry for each fresh row set
  SumsTable along_rows[NQ_MAX_N]; // by column cut: a row for each row set, an entry for each place
  SumsTable turned;               // ROWS_A_TURN rows on their way from the former to the latter
  const uint32_t *zeros;          // as long as any row
  DueRow *due_rows;               // one for each column set
  int16_t *weights;               // a row for each place of the rows
  size_t weight_count, bytes;
} SweepTables;

// Returns false if memory is short.
bool sweep_tables_make(SweepTables *tables, Buffer *buffer, const AxisStops axes[2]);

// A bound on the sweep's memory, for any unit of the class.
size_t sweep_bytes(const ClassPlan *plan);

// It starts as zeros.
typedef struct {
  AnchorRoom anchors;
  AxisStops axes[2]; // of the ROWS and the COLUMNS
  Cells fresh[2];    // of the light colour's FIXED and STREAMED list
  Buffer tables, wide_weights;
} Sweeper;

void sweeper_release(Sweeper *sweeper); // it can be used again

nq_status sweep_rings(Sweeper *sweeper, Dense *dense, const RingUnit *unit, const Poll *poll,
                      Yield *yield);

#endif
