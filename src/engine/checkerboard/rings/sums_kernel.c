// Plain loops, which the compiler vectorises for each instruction set.
#include "engine/checkerboard/rings/running_sum.h"
#include "simd/simd.h"

static const uint32_t NO_SUMS[3 * ROWS_A_TURN];

static void retire(const RunningSum *sum, size_t length) {
  uint32_t *restrict earlier = sum->earlier;
  const uint32_t *restrict latest = sum->latest;
  if (sum->earlier_cuts == 1)
    memcpy(earlier, latest, length * sizeof *earlier);
  else if (sum->earlier_cuts > 1)
    for (size_t i = 0; i < length; i++)
      earlier[i] += latest[i];
}

static void turn(const PlacedSum *from, size_t count, size_t first,
                 uint32_t *const to[ROWS_A_TURN]) {
  uint32_t *rows[ROWS_A_TURN];
  memcpy(rows, to, sizeof rows);
  for (const PlacedSum *placed = from; placed < from + count; placed++) {
    const uint32_t *latest = placed->sum.latest + first;
    const uint32_t *earlier = placed->sum.earlier_cuts ? placed->sum.earlier + first : NO_SUMS;
    __builtin_prefetch(latest + 2 * ROWS_A_TURN);
    __builtin_prefetch(earlier + 2 * ROWS_A_TURN);
    const size_t place = placed->place;
#pragma GCC unroll 8
    for (int i = ROWS_A_TURN; i-- > 0;)
      rows[i][place] = latest[i] + earlier[i];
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
