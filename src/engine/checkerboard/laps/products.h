// A lap's arithmetic on whole tables, which have an entry for each even and odd set of its columns.
// With entries below ENTRY_BOUND = 2^20, weights of 4 for the columns and 2 for a term, and 32
// terms, a light sum is below 2^28 and a row of products below 2^62.
#ifndef ENGINE_CHECKERBOARD_LAPS_PRODUCTS_H
#define ENGINE_CHECKERBOARD_LAPS_PRODUCTS_H

#include "engine/checkerboard/laps/images.h"

typedef struct {
  // light[C] = weight(C) * tally[source(C)], but for the even set's own factor of the weight
  void (*weigh)(uint32_t *light, Tally tally, const uint32_t *sources, const ColumnSets columns[2]);
  // sums[C] += weight * light[C], or =
  void (*add)(uint32_t *sums, const uint32_t *light, size_t entries, unsigned weight,
              bool overwrite);
  // The sum over C of that factor * sums[C] * tally[source(C)]
  uint128 (*dot)(const uint32_t *sums, Tally tally, const uint32_t *sources,
                 const ColumnSets columns[2]);
} ProductsKernel;

SIMD_DECLARE(ProductsKernel, products_kernel);

#endif
