// Plain loops, which the compiler vectorises for each instruction set.
#include "engine/checkerboard/rings/running_sum.h"
#include "simd/simd.h"

static void retire(const RunningSum *sum, size_t length) {
  uint32_t *restrict earlier = sum->earlier;
  const uint32_t *restrict latest = sum->latest;
  if (sum->earlier_cuts == 1)
    memcpy(earlier, latest, length * sizeof *earlier);
  else if (sum->earlier_cuts > 1)
    for (size_t i = 0; i < length; i++)
      earlier[i] += latest[i];
}

static void turn(const RunningSum *from, const uint16_t *places, size_t count, uint32_t *const *to,
                 size_t length) {
  enum { STRIP = 64 };
  uint32_t strips[SUMS_A_TURN][STRIP];
  for (size_t first = 0; first < length; first += STRIP) {
    const size_t width = LESSER(length - first, STRIP);
    for (size_t j = 0; j < count; j++) {
      const RunningSum sum = from[j];
      for (size_t i = 0; i < width; i++)
        strips[j][i] = running_sum_at(&sum, first + i);
    }
    for (size_t i = 0; i < width; i++) {
      uint32_t *row = to[first + i];
#pragma GCC unroll 16
      for (size_t j = 0; j < SUMS_A_TURN; j++)
        if (j < count)
          row[places[j]] = strips[j][i];
    }
  }
}

static void narrow(const RunningSum *sum, int16_t *restrict weights, size_t length,
                   uint32_t ceiling) {
  const RunningSum row = *sum;
  for (size_t i = 0; i < length; i++) {
    const uint32_t weight = running_sum_at(&row, i);
    weights[i] = (int16_t)(weight < ceiling ? (int32_t)weight : TOO_HEAVY);
  }
}

const SumsKernel SIMD_NAME(sums_kernel) = {retire, turn, narrow};
