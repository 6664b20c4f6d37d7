// Plain loops, which the compiler vectorises for each instruction set.
#include "engine/checkerboard/laps/products.h"
#include "simd/simd.h"

static void gather(uint32_t *restrict row, const uint32_t *entries, const uint32_t *sources,
                   size_t count) {
#pragma GCC unroll 8
  for (size_t i = 0; i < count; i++) {
    uint32_t entry = entries[sources[i]];
    KEEP_SCALAR(entry);
    row[i] = entry;
  }
}

static void weigh(uint32_t *light, Tally tally, const uint32_t *sources,
                  const ColumnSets columns[2]) {
  const size_t odds = columns[ODD].count;
  uint8_t plain[MOST_HALF_SETS], tied[MOST_HALF_SETS]; // for an even set of either kind
  for (size_t i = 0; i < odds; i++) {
    const ColumnWeight odd = columns[ODD].weights[i];
    tied[i] = (uint8_t)odd.weight;
    plain[i] = (uint8_t)(odd.weight * (odd.tied ? 1 : 2));
  }
  for (size_t row = 0; row < columns[EVEN].count; row++, light += odds, sources += odds) {
    const ColumnWeight even = columns[EVEN].weights[row];
    const uint8_t *restrict factors = even.tied ? tied : plain;
    gather(light, tally.entries, sources, odds);
    for (size_t i = 0; i < odds; i++)
      light[i] *= factors[i] * even.weight;
  }
}

static void add(uint32_t *restrict sums, const uint32_t *restrict light, size_t entries,
                unsigned weight, bool overwrite) {
  for (size_t i = 0; i < entries; i++)
    sums[i] = (overwrite ? 0 : sums[i]) + light[i] * weight;
}

static uint128 dot(const uint32_t *sums, Tally tally, const uint32_t *sources,
                   const ColumnSets columns[2]) {
  const size_t odds = columns[ODD].count;
  uint128 total = 0;
  for (size_t row = 0; row < columns[EVEN].count; row++, sums += odds, sources += odds) {
    uint32_t heavy[MOST_HALF_SETS];
    gather(heavy, tally.entries, sources, odds);
    uint64_t sum = 0;
    for (size_t i = 0; i < odds; i++)
      sum += (uint64_t)sums[i] * heavy[i];
    total += sum;
  }
  return total;
}

const ProductsKernel SIMD_NAME(products_kernel) = {weigh, add, dot};
