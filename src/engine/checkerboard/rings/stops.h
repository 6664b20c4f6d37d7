// What the sweep has to do at each cut of one axis, and for which of the partner's sets.
#ifndef ENGINE_CHECKERBOARD_RINGS_STOPS_H
#define ENGINE_CHECKERBOARD_RINGS_STOPS_H

#include "engine/checkerboard/dense/placements.h"
#include "engine/checkerboard/rings/layout.h"

// A set of the partner's lines that is "due" at a cut: its sum must meet the heavy colour there.
typedef struct {
  uint16_t number, place;
} DueSet;

typedef struct {
  Cut cut;
  bool any_fresh;
  uint32_t fresh_required, fresh_forbidden; // the sets whose light counts change here
  Layout layout;                            // of those that are due
  uint32_t due_count;
  const DueSet *due;
} Stop;

// One axis of a unit. A set keeps one number as it turns: its rank at the first cut.
typedef struct {
  const Axis *axis;
  int length;
  Stop stops[NQ_MAX_N];
  uint32_t set_count;
  uint16_t numbers[1 << MOST_HALF];
  uint8_t cuts_waiting[MOST_HALF_SETS]; // by number: those summed before the present one
  Buffer due_sets;
} Course;

// The sets that are fresh at a stop. The cells are their light lines.
typedef struct {
  Cells cells;
  uint64_t name;
  uint16_t numbers[MOST_HALF_SETS];
} FreshSets;

// Returns false if memory is short.
bool course_make(Course *course, const RingUnit *unit, int direction);

void course_list_fresh(const Course *course, const Stop *stop, FreshSets *fresh);

// The first call starts a sweep, and the second follows each of its stops.
void course_rewind(Course *course);
void course_pass(Course *course, const Stop *stop);

#endif
