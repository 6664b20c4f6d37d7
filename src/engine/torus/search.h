// The torus kernel, which weighs the solutions that keep to some squares.
#ifndef ENGINE_TORUS_SEARCH_H
#define ENGINE_TORUS_SEARCH_H

#include "engine/engine.h"
#include "engine/torus/classes.h"
#include "simd/choice.h"

typedef struct {
  // Adds to `yield` the class weights of the solutions within `board`, and the queens placed. The
  // board must allow only column 0 in its first row, and `bars` only triples of lesser starts.
  nq_status (*search)(const Constraints *board, const Symmetries *symmetries, const Bars *bars,
                      const Poll *poll, Yield *yield);
} TorusKernel;

SIMD_DECLARE(TorusKernel, torus_kernel);

#endif
