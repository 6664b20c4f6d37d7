// Adds, transposes and narrows rows of sums, as sums.h defines. They are plain loops, which the
// compiler vectorises for each instruction set.
#include "engine/checkerboard/rings/sums.h"
#include "simd/simd.h"

ALWAYS_INLINE void total_from(uint32_t *to, const DueRow *row, uint32_t base, size_t first,
                              size_t length) {
  const uint32_t *sums = row->sums + first;
  const uint16_t *low = row->digits[0] + first, *high = row->digits[1] + first;
  for (size_t i = 0; i < length; i++)
    to[i] = sums[i] + low[i] + base * high[i];
}

static void total(uint32_t *to, const DueRow *row, uint32_t base, size_t length) {
  total_from(to, row, base, 0, length);
}

static void turn(uint32_t *to, size_t stride, const DueRow *rows, size_t count, uint32_t base,
                 size_t first) {
  for (const DueRow *row = rows; row < rows + count; row++) {
    uint32_t totals[ROWS_A_TURN];
    total_from(totals, row, base, first, ROWS_A_TURN);
    __builtin_prefetch(row->sums + first + ROWS_A_TURN);
    __builtin_prefetch(row->digits[0] + first + 2 * ROWS_A_TURN);
    uint32_t *column = to + row->place;
    __asm__("" : "+m"(totals)); // loading each again is quicker than extracting it
#pragma GCC unroll 16
    for (size_t i = 0; i < ROWS_A_TURN; i++, column += stride)
      *column = totals[i];
  }
}

static void add(uint32_t *to, const uint32_t *a, const uint32_t *b, size_t length) {
  for (size_t i = 0; i < length; i++)
    to[i] = a[i] + b[i];
}

static bool narrow(int16_t *restrict weights, const uint32_t *a, const uint32_t *b, size_t length,
                   uint32_t ceiling) {
  uint32_t heaviest = 0;
  for (size_t i = 0; i < length; i++) {
    const uint32_t weight = a[i] + b[i];
    heaviest = GREATER(heaviest, weight);
    weights[i] = (int16_t)(weight < ceiling ? (int32_t)weight : TOO_HEAVY);
  }
  return heaviest >= ceiling;
}

const SumsKernel SIMD_NAME(sums_kernel) = {total, turn, add, narrow};
