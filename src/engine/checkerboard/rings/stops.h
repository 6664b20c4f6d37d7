// What the sweep has to do at each cut of one axis, and for which of the partner's sets.
//
// A set's light count is "fresh" at a cut if it may differ from that at the cut before. The set is
// "due" if the next cut changes the heavy colour's count, so that the sum of the light counts since
// it was last due must meet the heavy colour now. Each set has one running sum:
//
//   total = (carried ? sum : 0) + (fresh ? the light count : 0)
//   if due, the total is handed on
//   if fresh, sum = due ? the light count : the total
//
// That is enough because a cut moves a heavy line or a light one. So a set that is not fresh was
// due at the cut before, and its sum is then its light count.
#ifndef ENGINE_CHECKERBOARD_RINGS_STOPS_H
#define ENGINE_CHECKERBOARD_RINGS_STOPS_H

#include "engine/checkerboard/dense/placements.h"
#include "engine/checkerboard/rings/layout.h"

// One set at one cut.
typedef struct {
  uint16_t set;    // as this cut has it
  uint16_t number; // of its running sum: its rank at the first cut
  uint16_t place;  // in the layout of those that are due
  bool fresh : 1, due : 1, carried : 1;
  bool carries_on : 1; // it is carried at the next cut
} Visit;

typedef struct {
  Cut cut;
  Layout layout; // of the sets that are due
  // The sets that are fresh come first, in the order of their cells, and then the others that are
  // due.
  uint32_t fresh_count, visit_count;
  Visit *visits;
  uint64_t fresh_name; // the same only for the same fresh sets
} Stop;

// One axis of a unit: its stops, in order.
typedef struct {
  const Axis *axis;
  int length;
  Stop stops[NQ_MAX_N];
  uint32_t set_count;
  uint16_t numbers[1 << MOST_HALF]; // of the sets as the first cut has them
  Buffer visits;
} AxisStops;

// Returns false if memory is short.
bool stops_make(AxisStops *along, const RingUnit *unit, int direction);

// The light lines that each fresh set leaves.
void stop_list_fresh(const AxisStops *along, const Stop *stop, Cells *cells);

#endif
