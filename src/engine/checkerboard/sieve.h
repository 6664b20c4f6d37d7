// A diagonal that every placement of a slice holds rules out every streamed placement that holds it
// too, unseen. Each busy one removes about two in five.
#ifndef ENGINE_CHECKERBOARD_SIEVE_H
#define ENGINE_CHECKERBOARD_SIEVE_H

#include "engine/checkerboard/placements.h"

// Reorders the placements so that each run of 512 shares many busy diagonals. Any order gives the
// right count. Returns false if cancelled.
bool sieve_arrange(Placement *items, size_t count, const Poll *poll);

#endif
