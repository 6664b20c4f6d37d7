// Counts a unit by laps.
//
// images.c spares a lap's join the column sets whose count is that of another pair, their "image".
//
// On an even board, a reflection about a column keeps every square's colour. With E and O for a
// colour's even and odd columns, and rev for a half read backwards:
//
//   if it lacks the first column, count(E, O) = count(rev(E) << 1, rev(O))
//   if it lacks the last column,  count(E, O) = count(rev(E), rev(O) >> 1)
//
// So the fixed list leaves out each E that exceeds its image by the first rule, and the stream each
// O that does by the second. An odd board has no such reflection, and the tiles of version 1 may
// lack the images. There count(E, O) = count(E >> 1, O >> 1) serves, if both lack their first
// column.
#ifndef ENGINE_CHECKERBOARD_LAPS_LAPS_H
#define ENGINE_CHECKERBOARD_LAPS_LAPS_H

#include "engine/checkerboard/dense/dense.h"
#include "engine/checkerboard/units/laps.h"

// A row of the table is picked from its own row of the tally, followed by a row that has its
// images.
typedef enum { NO_IMAGES, IMAGES_IN_TALLY, IMAGES_IN_TABLE, ONLY_IMAGES, ROW_KINDS } RowKind;

typedef struct {
  uint16_t row, own, images;
  RowKind kind;
} RowRecipe;

typedef struct {
  Cells joined[2]; // of the EVEN and the ODD columns
  uint32_t evens, odds;
  RowRecipe *recipes;         // each after those that it needs
  uint16_t *picks[ROW_KINDS]; // for each odd set
  Buffer buffer;
} Images;

// From one row of a table to the next, which lets a kernel read whole vectors.
static inline size_t table_stride(size_t odds) {
  return round_up(odds, 32);
}

// Returns false if memory is short.
bool images_make(Images *images, const ClassPlan *plan, Colour colour, const ColumnSets columns[2]);

// Spreads one digit of the joined cells' tally over a table of every even and odd set of the unit.
void images_spread(const Images *images, const uint16_t *tally, size_t stride, uint16_t *table);

typedef struct {
  // A term of a lap, from two such tables. A product is below 2^32, its weight at most 4, and a
  // table has fewer than 2^28 entries.
  uint64_t (*dot)(const uint16_t *heavy, const uint16_t *light, const ColumnSets columns[2]);
} ProductsKernel;

SIMD_DECLARE(ProductsKernel, products_kernel);

// ---- walk.c: counts a unit by walking its lap.
//
// Each term is the sum, over the column sets, of the heavy count times the light one. A colour is
// joined afresh only when its rows change shape, and the heavy one only if some light count is
// not zero.

// What the units of one family and tile share. It starts as zeros.
typedef struct {
  LapUnit ready_for; // its plan is NULL if none; its lap plays no part
  ColumnSets columns[2];
  Images images[2]; // by colour
  Buffer tables[2]; // likewise: each digit of its counts, for every even and odd set
} Walker;

void walker_release(Walker *walker); // it can be used again

nq_status walk_lap(Walker *walker, Dense *dense, const LapUnit *unit, const Poll *poll,
                   Yield *yield);

#endif
