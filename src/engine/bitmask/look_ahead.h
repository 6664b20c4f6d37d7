// Decides whether an unfinished board has any solution, without regard to order.
#ifndef ENGINE_BITMASK_LOOK_AHEAD_H
#define ENGINE_BITMASK_LOOK_AHEAD_H

#include "nqueens.h"

#include <stdbool.h>

typedef struct {
  uint32_t rows, columns;  // that have no queen yet; there are as many of each
  uint32_t safe[NQ_MAX_N]; // the squares that each of those rows may still use
} Remainder;

bool can_complete(const Remainder *rest);

#endif
