// What a unit of row sets would take in a whole count, from a random part of its work.
#ifndef ENGINE_CHECKERBOARD_ROW_SETS_TIMING_H
#define ENGINE_CHECKERBOARD_ROW_SETS_TIMING_H

#include "engine/checkerboard/row_sets/count.h"

nq_status row_set_time_unit(RowSetCounter *counter, const RowSetIndex *index, uint64_t number,
                            double guessed_seconds, uint64_t seed, const Poll *poll,
                            double *seconds);

#endif
