// Cuts a small board as only large ones are cut, whatever version 2 chooses for it.
#ifndef SUPPORT_PLANS_H
#define SUPPORT_PLANS_H

#include "engine/checkerboard/units/index.h"
#include "support/engines.h"

// That every board has.
#define FOR_EACH_VERSION(engine)                                                                   \
  for (const Engine *(engine) = &checkerboard_engine_v1; engine;                                   \
       (engine) = (engine) == &checkerboard_engine ? NULL : &checkerboard_engine)

static inline const Engine *newest_for(int n) {
  return has_version_3(n) ? &checkerboard_engine_v3 : &checkerboard_engine;
}

#define FOR_EACH_FAMILY(family, index)                                                             \
  for (const Family *(family) = (index)->families;                                                 \
       (family) < (index)->families + (index)->family_count; (family)++)

// Moves on to the next class of any board, as a version plans it. Returns false after the last.
bool next_class(ClassPlan *plan, int version);

#define FOR_EACH_CLASS(plan, version)                                                              \
  for (ClassPlan plan = {.kind.heavy = -1}; next_class(&(plan), version);)

static inline ClassPlan by_laps(int version, uint32_t even_tiles, uint32_t odd_tiles) {
  return (ClassPlan){.version = version, .tiles = {even_tiles, odd_tiles}};
}

// A balanced class still goes by laps, and no more rows are settled than the partner has.
static inline ClassPlan by_rings(int longest_arc, int settled_rows) {
  return (ClassPlan){.version = 2,
                     .by_rings = true,
                     .tiles = {1, 1},
                     .longest_arc = longest_arc,
                     .settled_rows = settled_rows};
}

// A split for the checkerboard engine in which every class follows `model`. The caller frees its
// `state`.
Split split_like(int n, ClassPlan model);

// The units of a class are those from its first to the next class's first.
uint64_t first_unit_of_class(const UnitIndex *index, int class_index);

// One of the class, whose guessed cost is at most `dearest` times the least; 0 for any.
uint64_t random_unit(const UnitIndex *index, int class_index, double dearest, uint64_t *seed);

// Fills in the total of each class, by its heavy queens.
void count_classes(const Split *split, nq_kernel kernel, uint128 totals[NQ_MAX_N + 1]);

#endif
