// A permutation of the columns has one queen in each row and column, so only the diagonals are left
// to test. This steps through the permutations in order. When a row fails, every permutation that
// begins the same way would fail there too, so it jumps to the first that does not.
#include "engine/reference/reference.h"

// The first row that is attacked or not allowed, or n. Two masks hold the squares that the queens
// so far attack in the current row; going down a row shifts one left and the other right.
static int first_failure(const Constraints *board, const int *columns) {
  uint32_t leftward = 0, rightward = 0;
  for (int row = 0; row < board->n; row++) {
    uint32_t square = 1U << (columns[row] - 1);
    if (square & (leftward | rightward | ~board->allowed[row]))
      return row;
    leftward = (leftward | square) >> 1;
    rightward = (rightward | square) << 1;
  }
  return board->n;
}

// Moves to the least permutation that is greater within rows 0 to `row`. The columns after `row`
// must be in rising order, and are again afterwards. Returns the row that changed, or -1 at the
// end.
static int skip_past(int *columns, int n, int row) {
  for (; row >= 0; row--) {
    const int old = columns[row];
    for (int later = row + 1; later < n; later++) {
      if (columns[later] > old) {
        columns[row] = columns[later];
        columns[later] = old;
        return row;
      }
    }
    for (int later = row + 1; later < n; later++) // it was the greatest left: send it to the end
      columns[later - 1] = columns[later];
    columns[n - 1] = old;
  }
  return -1;
}

void permutation_search(const Constraints *board, Visitor *visitor) {
  const int n = board->n;
  int columns[NQ_MAX_N] = {0};
  for (int row = 0; row < n; row++)
    columns[row] = row + 1;
  for (int changed = 0; changed >= 0 && poller_step(&visitor->poller, 0);) {
    const int failure = first_failure(board, columns);
    if (failure == n && visitor->on_solution(columns, n, visitor->context))
      return;
    changed = skip_past(columns, n, failure < n ? failure : n - 1);
  }
}
