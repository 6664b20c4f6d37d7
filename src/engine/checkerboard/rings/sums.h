// The kernel that moves rows of the sweep's running sums. stops.h has the rule that it follows.
//
// With light counts below ENTRY_BOUND = 2^20 and at most 32 by 32 cuts, a sum is below 2^30.
#ifndef ENGINE_CHECKERBOARD_RINGS_SUMS_H
#define ENGINE_CHECKERBOARD_RINGS_SUMS_H

#include "engine/checkerboard/dense/dense.h"
#include "simd/choice.h"

enum {
  ROWS_A_TURN = 16, // that a transposition writes together
  TOO_HEAVY = -1    // stands for a weight that does not fit 16 bits
};

// A row whose total is sums + digits[0] + base * digits[1]. A row of zeros stands for what it
// lacks.
typedef struct {
  const uint32_t *sums;
  const uint16_t *digits[2];
  size_t place;
} DueRow;

typedef struct {
  // to = the row's total. `to` may be its sums.
  void (*total)(uint32_t *to, const DueRow *row, uint32_t base, size_t length);
  // to[i * stride + rows[j].place] = the total of rows[j] at first + i, for each i below
  // ROWS_A_TURN and each j.
  void (*turn)(uint32_t *to, size_t stride, const DueRow *rows, size_t count, uint32_t base,
               size_t first);
  // to = a + b. `to` may be `a`.
  void (*add)(uint32_t *to, const uint32_t *a, const uint32_t *b, size_t length);
  // weights = a + b, or TOO_HEAVY where that reaches the ceiling. Returns whether any does.
  bool (*narrow)(int16_t *weights, const uint32_t *a, const uint32_t *b, size_t length,
                 uint32_t ceiling);
} SumsKernel;

SIMD_DECLARE(SumsKernel, sums_kernel);

#endif
