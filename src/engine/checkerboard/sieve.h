// A diagonal that every placement of a slice holds rules out every streamed placement that holds it
// too, unseen. Each busy one removes about two in five.
#ifndef ENGINE_CHECKERBOARD_SIEVE_H
#define ENGINE_CHECKERBOARD_SIEVE_H

#include "engine/checkerboard/buffer.h"
#include "engine/checkerboard/placements.h"

// Reorders the placements so that each run of 512 shares many busy diagonals. Any order gives the
// right count. It keeps sieve_bytes() of scratch in `memory`.
nq_status sieve_arrange(Placement *items, size_t count, Buffer *memory, const Poll *poll);
size_t sieve_bytes(void);

#endif
