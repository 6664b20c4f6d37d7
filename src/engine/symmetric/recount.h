// A plain count of symmetric solutions, which shares no search code with the engine.
#ifndef ENGINE_SYMMETRIC_RECOUNT_H
#define ENGINE_SYMMETRIC_RECOUNT_H

#include "engine/engine.h"

// Where a row's queen is sought. Under a quarter turn the left half has one of each orbit and its
// mirror image.
typedef enum { WHOLE_ROW, LEFT_HALF } Reach;

// The solutions with the task's symmetry that have queens on the given squares, which count from 0.
nq_status symmetric_recount(const Task *task, const nq_square *given, int given_count, Reach reach,
                            const Poll *poll, uint64_t *solutions);

#endif
