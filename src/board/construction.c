// The staircase solution: the even columns in rising order, then the odd ones, so that each queen
// is a knight's move from the last. The two stairs share a diagonal only if n leaves 2 or 3 when
// divided by 6, and moving a few queens to the end of their stair mends that.
#include "board/board.h"

static int32_t even_column(int32_t n, int32_t step, int32_t steps) {
  if (n % 6 == 3) // 4, 6, 8, ..., 2
    return step == steps ? 2 : 2 * step + 2;
  return 2 * step;
}

static int32_t odd_column(int32_t n, int32_t step, int32_t steps) {
  if (n % 6 == 2 && step <= 2) // 3, 1, 7, 9, ..., 5
    return step == 1 ? 3 : 1;
  if (n % 6 == 2)
    return step == steps ? 5 : 2 * step + 1;
  if (n % 6 == 3) // 5, 7, 9, ..., 1, 3
    return 2 * ((step + 1) % steps) + 1;
  return 2 * step - 1;
}

int32_t constructed_column(int32_t n, int32_t row) {
  const int32_t evens = n / 2;
  return row <= evens ? even_column(n, row, evens) : odd_column(n, row - evens, n - evens);
}
