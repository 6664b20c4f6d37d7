// The checkerboard engine's splitter.
//
// A unit is one lap of row sets, with a tile of the even column sets and a tile of the odd ones.
// Boards up to n = 26 need only one tile. Units are numbered by class, then by the lap's outer half
// (a "family"), then by tile, then by its inner half, so that neighbours use the same lists.
#ifndef ENGINE_CHECKERBOARD_UNITS_H
#define ENGINE_CHECKERBOARD_UNITS_H

#include "engine/checkerboard/symmetry.h"
#include "engine/engine.h"

enum { MOST_CLASSES = NQ_MAX_N / 2 + 1, MOST_HALF_SETS = 12870 }; // 16 choose 8

typedef struct {
  uint64_t first_unit;
  double unit_cost;
  uint32_t laps;
  uint16_t outer, class_index;
} Family;

typedef struct {
  Class kind;
  uint32_t tiles[2]; // of the EVEN and the ODD column sets
  uint32_t inner_count;
  const uint16_t *inners; // every inner half, necklace by necklace
} ClassPlan;

typedef struct {
  uint64_t units;
  size_t bytes;
  int class_count;
  uint32_t family_count;
  ClassPlan classes[MOST_CLASSES];
  Family *families;
} UnitIndex;

typedef struct {
  const ClassPlan *plan;
  uint32_t outer;
  uint32_t tile[2];
  Lap lap;
} Unit;

// The column sets of one parity that a unit counts, in rising order.
typedef struct {
  uint32_t count;
  uint16_t sets[MOST_HALF_SETS];
  ColumnWeight weights[MOST_HALF_SETS];
} ColumnSets;

// One allocation, or NULL if memory is short.
UnitIndex *unit_index_make(int n);
Stratum unit_index_stratum(const UnitIndex *index, uint64_t unit);
void unit_index_find(const UnitIndex *index, uint64_t number, Unit *unit);
void unit_columns(const Unit *unit, int parity, ColumnSets *columns);

#endif
