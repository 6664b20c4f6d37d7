// A plain recount of one unit. It takes the unit's row sets, column sets and weights as given, and
// shares nothing else with the fast path.
#ifndef ENGINE_CHECKERBOARD_RECOUNT_H
#define ENGINE_CHECKERBOARD_RECOUNT_H

#include "engine/checkerboard/units.h"

nq_status checkerboard_recount(const Unit *unit, const Poll *poll, uint128 *subtotal);

#endif
