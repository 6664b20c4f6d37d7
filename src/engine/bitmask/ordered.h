// The bitmask search that visits solutions in lexicographic order, for listing and solving.
#ifndef ENGINE_BITMASK_ORDERED_H
#define ENGINE_BITMASK_ORDERED_H

#include "engine/engine.h"

// Passes each solution to `on_solution` until that returns nonzero, or `poll` says to stop.
void ordered_search(const Constraints *board, const Poll *poll, nq_solution_fn on_solution,
                    void *context);

#endif
