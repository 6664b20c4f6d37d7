#include "board/constraints.h"

#include "base/bits.h"
#include "base/error.h"

#include <stdlib.h>

static nq_status add_queen(const nq_board *board, int row, int column, Constraints *constraints,
                           nq_error *error) {
  if (board->blocked[row] >> column & 1)
    return fail(error, NQ_INVALID, "the queen at %d,%d stands on a blocked square", row + 1,
                column + 1);
  for (int other = 0; other < constraints->n; other++) {
    const uint32_t square = 1U << column;
    const uint32_t attacked = other == row
                                  ? ~square
                                  : (uint32_t)attacked_in_row(constraints->rule, constraints->n,
                                                              square, abs(other - row));
    if (attacked & board->queens[other]) {
      int victim = lowest_index(attacked & board->queens[other]);
      const char *line = other == row ? "row" : victim == column ? "column" : "diagonal";
      return fail(error, NQ_INVALID, "the queens at %d,%d and %d,%d attack each other along a %s",
                  row + 1, column + 1, other + 1, victim + 1, line);
    }
    constraints->allowed[other] &= ~attacked;
  }
  return NQ_OK;
}

nq_status constraints_make(int n, const nq_board *board, Constraints *constraints,
                           nq_error *error) {
  if (n < 0 || n > NQ_MAX_N)
    return fail(error, NQ_INVALID, "bad size %d: it must be from 0 to %d", n, NQ_MAX_N);
  *constraints = (Constraints){.n = n};
  for (int row = 0; row < n; row++)
    constraints->allowed[row] = low_bits(n);
  for (int row = 0; board && row < NQ_MAX_N; row++) {
    uint32_t marked = board->queens[row] | board->blocked[row];
    uint32_t outside = marked & ~low_bits(row < n ? n : 0);
    if (outside)
      return fail(error, NQ_INVALID, "square %d,%d is off the board: rows and columns go up to %d",
                  row + 1, lowest_index(outside) + 1, n);
    constraints->allowed[row] &= ~board->blocked[row];
    constraints->restricted |= marked != 0;
  }
  nq_status status = NQ_OK;
  for (int row = 0; board && row < n; row++)
    for (uint32_t queens = board->queens[row]; queens && !status; queens &= queens - 1)
      status = add_queen(board, row, lowest_index(queens), constraints, error);
  return status;
}

nq_status constraints_make_wide(int n, const nq_board *board, Constraints *constraints,
                                nq_error *error) {
  if (n <= NQ_MAX_N || n > WIDEST_BOARD)
    return constraints_make(n, board, constraints, error);
  *constraints = (Constraints){.n = n};
  for (int row = 0; board && row < NQ_MAX_N; row++)
    constraints->restricted |= board->queens[row] || board->blocked[row];
  return NQ_OK;
}

bool constraints_have_mirror(const Constraints *constraints) {
  for (int row = 0; row < constraints->n; row++)
    if (constraints->allowed[row] != reverse_bits(constraints->allowed[row], constraints->n))
      return false;
  return true;
}
