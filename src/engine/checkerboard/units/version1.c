// Version 1 of the units: every class goes by laps.
#include "engine/checkerboard/units/class_plan.h"

// A tile's typical list is no longer than the first, which bounds a thread's memory. A tally has no
// more entries than the second, which bounds a unit's time.
static const double LONGEST_LIST = 12e6;
enum { MOST_ENTRIES = 3000000 };

// A guess at the heavy placements on one row set and one column set. Better guesses belong in
// ../costs.c: the tiles of stored checkpoints follow from this one, to the last rounding.
static double frozen_cell_length(const Class *kind, int parity) {
  const int width = GREATER(kind->width[parity], 3), pairs = 3 * width * (width - 1);
  const double at_peace = (double)(pairs - 2 * (2 * width - 1)) / pairs;
  double placements = 1, clear_of_earlier = 1;
  for (int queen = 1; queen <= kind->queens[parity]; queen++) {
    placements *= queen * clear_of_earlier;
    clear_of_earlier *= at_peace;
  }
  return placements;
}

void class_plan_version_1(ClassPlan *plan) {
  const Class *kind = &plan->kind;
  uint32_t entries = 1;
  plan->version = 1;
  for (int parity = EVEN; parity <= ODD; parity++) {
    const uint32_t sets = binomial(kind->width[parity], kind->queens[parity]);
    plan->tiles[parity] = 1 + (uint32_t)(sets * frozen_cell_length(kind, parity) / LONGEST_LIST);
    entries *= sets;
  }
  // It is the odd columns that are cut further, because a shorter fixed list has a weaker sieve.
  plan->tiles[ODD] = GREATER(plan->tiles[ODD], 1 + entries / plan->tiles[EVEN] / MOST_ENTRIES);
}
