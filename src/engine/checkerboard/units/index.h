// The numbering of the units: by class, then by "family", which is the units that use the same
// lists. A family of laps has one outer half, and goes by tile and then by inner half. A family of
// rings has one arc of rows, and goes by the arc of columns and then by the settled rows.
#ifndef ENGINE_CHECKERBOARD_UNITS_INDEX_H
#define ENGINE_CHECKERBOARD_UNITS_INDEX_H

#include "engine/checkerboard/units/laps.h"
#include "engine/checkerboard/units/rings.h"

enum { MOST_CLASSES = NQ_MAX_N / 2 + 1 };

typedef struct {
  ClassPlan plan;
  uint32_t inner_count, arc_counts[2];
  uint16_t *inners; // laps: every inner half, necklace by necklace
  Arc *arcs[2];     // rings: of the ROWS and the COLUMNS, which are one list if they transpose
} ClassIndex;

typedef struct {
  uint64_t first_unit;
  uint32_t key;     // the outer half, or the row arc's place in its list
  uint32_t members; // laps, or column arcs
  int class_index;
  float unit_cost; // left for the engine to guess; it plays no part in the units
} Family;

typedef struct {
  uint64_t units;
  size_t bytes;
  int class_count;
  uint32_t family_count;
  ClassIndex classes[MOST_CLASSES];
  Family *families;
} UnitIndex;

// One allocation, or NULL if memory is short. `plan_class` is class_plan_make, but in tests.
UnitIndex *unit_index_make(int n, int version, void (*plan_class)(ClassPlan *, int version));

const Family *family_of(const UnitIndex *index, uint64_t unit);

// The unit after the family's last.
uint64_t family_end(const UnitIndex *index, const Family *family);

static inline const ClassPlan *family_plan(const UnitIndex *index, const Family *family) {
  return &index->classes[family->class_index].plan;
}

// The first column arc of a family of rings. The others follow it.
const Arc *family_column_arcs(const UnitIndex *index, const Family *family);

// The plan says which of the two it is.
typedef struct {
  const ClassPlan *plan;
  LapUnit lap;
  RingUnit rings;
} Unit;

Unit unit_of(const UnitIndex *index, uint64_t number);

#endif
