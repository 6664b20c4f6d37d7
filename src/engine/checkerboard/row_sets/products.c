#include "engine/checkerboard/row_sets/products.h"

enum { BAND = 16 }; // of the first tally's rows, which are turned together and stay in the L1 cache

bool factors_fill(Factors *factors, const Tally *first) {
  const size_t rows = factors->rows, length = factors->length, stride = tally_stride(length);
  uint32_t *entries = buffer_reserve(&factors->entries, rows * stride * sizeof *entries);
  for (size_t band = 0; entries && band < length; band += BAND)
    for (size_t row = 0; row < rows; row++)
      for (size_t i = band; i < LESSER(band + BAND, length); i++)
        entries[row * stride + i] = tally_at(first, i * first->stride + row);
  return entries != NULL;
}

void add_products(const Factors *factors, const Tally *second, uint128 *sum) {
  const uint32_t *entries = factors->entries.memory;
  for (size_t row = 0; row < factors->rows; row++, entries += tally_stride(factors->length)) {
    uint64_t products = 0; // of fewer than 2^14 pairs of entries below 2^20
    for (size_t i = 0; i < factors->length; i++)
      products += (uint64_t)entries[i] * tally_at(second, row * second->stride + i);
    *sum += products;
  }
}
