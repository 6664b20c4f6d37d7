// Gives each set of the partner's lines a place in a table, such that the place of two sets' union
// is the sum of their own places. Two fragments then find their entry with one addition.
//
// Each line that is free to be in the set or out of it adds a step from the sequence of Conway and
// Guy, whose subsets of one size have distinct sums. About three places in four get used.
#ifndef ENGINE_CHECKERBOARD_RINGS_LAYOUT_H
#define ENGINE_CHECKERBOARD_RINGS_LAYOUT_H

#include "engine/checkerboard/units/rings.h"

typedef struct {
  uint32_t required, forbidden;
  int free_count, free_queens;
  // From the middle outwards. Outer lines are nearly always taken, so giving them the long steps
  // keeps the busy entries together.
  int free_lines[MOST_HALF];
  uint32_t steps[MOST_HALF]; // by line; 0 for one that is not free
  uint32_t span;             // the places; 0 if no set fits
} Layout;

Layout layout_make(const Axis *axis, uint32_t required, uint32_t forbidden);

// Lists the sets, roughly in the order of their places. Returns how many.
uint32_t layout_sets(const Layout *layout, uint16_t *sets);

static inline uint32_t layout_place(const Layout *layout, uint32_t set) {
  uint32_t place = 0;
  for (; set; set &= set - 1)
    place += layout->steps[lowest_index(set)];
  return place;
}

#endif
