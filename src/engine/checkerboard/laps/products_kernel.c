// The sum over the column sets C of weight(C) * heavy[C] * light[C].
#include "engine/checkerboard/laps/laps.h"
#include "simd/simd.h"

ALWAYS_INLINE Lanes load_pairs(const uint16_t *from) {
  Lanes pairs;
  memcpy(&pairs, from, sizeof pairs);
  return pairs;
}

// A lane takes two neighbouring entries, and sums the two halves of their products apart. Those are
// below 2^16, a factor is at most 4, and a row is shorter than 2^14.
static uint64_t dot_row(const uint16_t *heavy, const uint16_t *light, const uint16_t *factors,
                        size_t length) {
  Lanes low = lanes_all(0), high = lanes_all(0);
  for (size_t at = 0; at < length; at += 2 * LANE_COUNT) {
    const Lanes a = load_pairs(heavy + at), b = load_pairs(light + at);
    const Lanes both = load_pairs(factors + at), first = both & UINT16_MAX, second = both >> 16;
    const Lanes one = (a & UINT16_MAX) * (b & UINT16_MAX), other = (a >> 16) * (b >> 16);
    low += (one & UINT16_MAX) * first + (other & UINT16_MAX) * second;
    high += (one >> 16) * first + (other >> 16) * second;
  }
  uint32_t lows[LANE_COUNT], highs[LANE_COUNT], low_sum = 0, high_sum = 0;
  lanes_store(lows, low);
  lanes_store(highs, high);
  for (size_t lane = 0; lane < LANE_COUNT; lane++) {
    low_sum += lows[lane];
    high_sum += highs[lane];
  }
  return low_sum + ((uint64_t)high_sum << 16);
}

static uint64_t dot(const uint16_t *heavy, const uint16_t *light, const ColumnSets columns[2]) {
  const size_t odds = columns[ODD].count, stride = table_stride(odds);
  uint16_t plain[MOST_HALF_SETS + 32], tied[MOST_HALF_SETS + 32]; // for an even set of either kind
  for (size_t i = 0; i < stride; i++) {
    const ColumnWeight odd = i < odds ? columns[ODD].weights[i] : (ColumnWeight){0};
    tied[i] = (uint16_t)odd.weight;
    plain[i] = (uint16_t)(odd.weight * (odd.tied ? 1 : 2));
  }
  uint64_t total = 0;
  for (size_t row = 0; row < columns[EVEN].count; row++, heavy += stride, light += stride) {
    const ColumnWeight even = columns[EVEN].weights[row];
    total += dot_row(heavy, light, even.tied ? tied : plain, odds) * even.weight;
  }
  return total;
}

const ProductsKernel SIMD_NAME(products_kernel) = {dot};
