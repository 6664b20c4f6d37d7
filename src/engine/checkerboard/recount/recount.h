// The plain recounts of a unit. They share the units' definitions with the fast path, and none of
// its search: each colour is placed by backtracking on the real board.
#ifndef ENGINE_CHECKERBOARD_RECOUNT_RECOUNT_H
#define ENGINE_CHECKERBOARD_RECOUNT_RECOUNT_H

#include "engine/checkerboard/row_sets/units.h"
#include "engine/checkerboard/units/index.h"
#include "engine/engine.h"

nq_status lap_recount(const LapUnit *unit, const Poll *poll, uint128 *subtotal);
nq_status ring_recount(const RingUnit *unit, const Poll *poll, uint128 *subtotal);
nq_status row_sets_recount(const Constraints *board, const RowSetUnit *unit, const Poll *poll,
                           Counts *counts);

static inline nq_status unit_recount(Unit unit, const Poll *poll, uint128 *subtotal) {
  return unit.plan->by_rings ? ring_recount(&unit.rings, poll, subtotal)
                             : lap_recount(&unit.lap, poll, subtotal);
}

#endif
