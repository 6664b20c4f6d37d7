// Plain loops. Those that look entries up stay scalar, and the compiler vectorises the other.
#include "engine/checkerboard/laps/products.h"
#include "simd/simd.h"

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
    const uint8_t *restrict factors = columns[EVEN].weights[row].tied ? tied : plain;
#pragma GCC unroll 8
    for (size_t i = 0; i < odds; i++) {
      uint32_t entry = tally.entries[sources[i]];
      KEEP_SCALAR(entry);
      light[i] = entry * factors[i];
    }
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
    uint64_t sum = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < odds; i++) {
      sum += (uint64_t)sums[i] * tally.entries[sources[i]];
      KEEP_SCALAR(sum);
    }
    total += (uint128)sum * columns[EVEN].weights[row].weight;
  }
  return total;
}

const ProductsKernel SIMD_NAME(products_kernel) = {weigh, add, dot};
