// A term of a lap, from two tables that have a 16-bit entry for each even and odd set of its
// columns.
#ifndef ENGINE_CHECKERBOARD_LAPS_PRODUCTS_H
#define ENGINE_CHECKERBOARD_LAPS_PRODUCTS_H

#include "engine/checkerboard/laps/images.h"
#include "simd/choice.h"

typedef struct {
  // A product is below 2^32, its weight at most 4, and a table has fewer than 2^28 entries.
  uint64_t (*dot)(const uint16_t *heavy, const uint16_t *light, const ColumnSets columns[2]);
} ProductsKernel;

SIMD_DECLARE(ProductsKernel, products_kernel);

#endif
