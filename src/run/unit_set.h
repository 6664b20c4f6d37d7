// A set of units, at a bit each.
#ifndef RUN_UNIT_SET_H
#define RUN_UNIT_SET_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct {
  uint64_t *words; // NULL is the empty set
} UnitSet;

static inline bool unit_set_make(UnitSet *set, uint64_t units) {
  set->words = calloc(units / 64 + 1, sizeof(uint64_t));
  return set->words != NULL;
}

static inline bool unit_set_has(const UnitSet *set, uint64_t unit) {
  return set->words && set->words[unit / 64] >> unit % 64 & 1;
}

static inline void unit_set_add(UnitSet *set, uint64_t unit) {
  set->words[unit / 64] |= UINT64_C(1) << unit % 64;
}

static inline void unit_set_remove(UnitSet *set, uint64_t unit) {
  set->words[unit / 64] &= ~(UINT64_C(1) << unit % 64);
}

// The first member from `unit` on, or `end`.
static inline uint64_t unit_set_next(const UnitSet *set, uint64_t unit, uint64_t end) {
  while (unit < end && !unit_set_has(set, unit))
    unit = set->words && set->words[unit / 64] >> unit % 64 ? unit + 1 : unit / 64 * 64 + 64;
  return unit < end ? unit : end;
}

#define FOR_EACH_UNIT(unit, set, end)                                                              \
  for (uint64_t unit = 0; ((unit) = unit_set_next(set, unit, end)) < (end); (unit)++)

#endif
