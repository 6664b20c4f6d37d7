#ifndef SUPPORT_RANDOM_SOLUTION_H
#define SUPPORT_RANDOM_SOLUTION_H

#include "base/random.h"

#include <stdbool.h>
#include <stdlib.h>

// Gives each row a random safe column, and starts again when it is stuck.
static inline void random_solution(uint64_t *seed, int n, int *columns) {
  for (int row = 0; row < n; row++)
    columns[row] = row;
  for (int row = 0, tries = 0; row < n; tries++) {
    const int pick = row + (int)random_below(seed, (uint64_t)(n - row)), column = columns[pick];
    bool safe = true;
    for (int above = 0; above < row; above++)
      safe &= abs(columns[above] - column) != row - above;
    if (safe) {
      columns[pick] = columns[row];
      columns[row++] = column;
    } else if (tries > 8 * n) {
      row = tries = 0;
    }
  }
}

#endif
