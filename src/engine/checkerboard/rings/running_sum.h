// The light counts that wait for one heavy join, and the kernel that moves rows of them.
#ifndef ENGINE_CHECKERBOARD_RINGS_RUNNING_SUM_H
#define ENGINE_CHECKERBOARD_RINGS_RUNNING_SUM_H

#include "simd/choice.h"

#include <stdbool.h>

// A row of sums over some cuts. The latest cut's counts stand apart from the earlier ones', because
// the next sum may begin with them again. With entries below ENTRY_BOUND = 2^20 and at most 32 by
// 32 cuts, a sum is below 2^30.
typedef struct {
  uint32_t *latest, *earlier;
  int earlier_cuts; // if 0, `earlier` means nothing
} RunningSum;

static inline uint32_t running_sum_at(const RunningSum *sum, size_t at) {
  return sum->latest[at] + (sum->earlier_cuts > 0 ? sum->earlier[at] : 0);
}

typedef struct {
  RunningSum sum;
  size_t place;
} PlacedSum;

enum {
  ROWS_A_TURN = 8, // that a transposition writes together
  TOO_HEAVY = -1   // stands for a weight that does not fit 16 bits
};

typedef struct {
  // Before fresh counts replace the latest ones, which are the last of the earlier cuts.
  void (*retire)(const RunningSum *sum, size_t length);
  // to[i][from[j].place] = the sum from[j] at first + i, for each i below ROWS_A_TURN and each j.
  // The rows are written from the last to the first.
  void (*turn)(const PlacedSum *from, size_t count, size_t first, uint32_t *const to[ROWS_A_TURN]);
  void (*narrow)(const RunningSum *sum, int16_t *weights, size_t length, uint32_t ceiling);
} SumsKernel;

SIMD_DECLARE(SumsKernel, sums_kernel);

#endif
