// The sweep's tables, which share one buffer.
#ifndef ENGINE_CHECKERBOARD_RINGS_TABLES_H
#define ENGINE_CHECKERBOARD_RINGS_TABLES_H

#include "engine/checkerboard/rings/stops.h"
#include "engine/checkerboard/rings/sums.h"

typedef struct {
  uint32_t *sums;
  size_t stride;
} SumsTable;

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
bool sweep_tables_make(SweepTables *tables, Buffer *buffer, const Course courses[2]);

// A bound on the sweep's memory, for any unit of the class.
size_t sweep_bytes(const ClassPlan *plan);

#endif
