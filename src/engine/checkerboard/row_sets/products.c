#include "engine/checkerboard/row_sets/count.h"

enum { BAND = 16 }; // of the first tally's rows, which are turned together and stay in the L1 cache

bool factors_fill(Factors *factors, const Tally *first, uint32_t weight) {
  const size_t rows = factors->rows, length = factors->length, stride = tally_stride(length);
  uint32_t *entries = buffer_reserve(&factors->entries, rows * stride * sizeof *entries);
  for (size_t band = 0; entries && band < length; band += BAND)
    for (size_t row = 0; row < rows; row++)
      for (size_t i = band; i < LESSER(band + BAND, length); i++)
        entries[row * stride + i] =
            weight * factors->weights[i] * tally_at(first, i * first->stride + row);
  return entries != NULL;
}

void add_products(const Factors *factors, size_t row, const Tally *second, size_t second_row,
                  uint128 *sum) {
  const uint32_t *entries =
      (uint32_t *)factors->entries.memory + row * tally_stride(factors->length);
  uint64_t products = 0; // fewer than 2^14, of a factor below 2^23 and an entry below 2^20
  for (size_t i = 0; i < factors->length; i++)
    products += (uint64_t)entries[i] * tally_at(second, second_row * second->stride + i);
  *sum += products;
}
