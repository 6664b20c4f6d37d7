#include "board/board.h"

#include "base/bits.h"
#include "base/error.h"

#include <stdlib.h>

static nq_status add_queen(int n, const nq_board *board, int row, int column, uint64_t *open,
                           nq_error *error) {
  const uint64_t square = UINT64_C(1) << column;
  if (board->blocked[row] & square)
    return fail(error, NQ_INVALID, "the queen at %d,%d stands on a blocked square", row + 1,
                column + 1);
  for (int other = 0; other < n; other++) {
    const uint64_t attacked =
        other == row ? ~square : attacked_in_row(RULE_QUEEN, n, square, abs(other - row));
    if (attacked & board->queens[other]) {
      int victim = lowest_index(attacked & board->queens[other]);
      const char *line = other == row ? "row" : victim == column ? "column" : "diagonal";
      return fail(error, NQ_INVALID, "the queens at %d,%d and %d,%d attack each other along a %s",
                  row + 1, column + 1, other + 1, victim + 1, line);
    }
    open[other] &= ~attacked;
  }
  return NQ_OK;
}

static nq_status check_size(int n, int most, nq_error *error) {
  if (n < 0 || n > most)
    return fail(error, NQ_INVALID, "bad size %d: it must be from 0 to %d", n, most);
  return NQ_OK;
}

nq_status board_open_squares(int n, const nq_board *board, uint64_t open[NQ_MAX_PUZZLE_N],
                             bool *restricted, nq_error *error) {
  static const nq_board empty;
  board = board ? board : &empty;
  nq_status status = check_size(n, NQ_MAX_PUZZLE_N, error);
  *restricted = false;
  for (int row = 0; row < NQ_MAX_PUZZLE_N && !status; row++) {
    const uint64_t marked = board->queens[row] | board->blocked[row];
    const uint64_t inside = row < n ? UINT64_MAX >> (NQ_MAX_PUZZLE_N - n) : 0;
    if (marked & ~inside)
      return fail(error, NQ_INVALID, "square %d,%d is off the board: rows and columns go up to %d",
                  row + 1, lowest_index(marked & ~inside) + 1, n);
    open[row] = inside & ~board->blocked[row];
    *restricted |= marked != 0;
  }
  for (int row = 0; row < n && !status; row++)
    for (uint64_t queens = board->queens[row]; queens && !status; queens &= queens - 1)
      status = add_queen(n, board, row, lowest_index(queens), open, error);
  return status;
}

nq_status constraints_make_wide(int n, const nq_board *board, Constraints *constraints,
                                nq_error *error) {
  *constraints = (Constraints){.n = n};
  uint64_t open[NQ_MAX_PUZZLE_N];
  const nq_status status = board_open_squares(n, board, open, &constraints->restricted, error);
  for (int row = 0; row < n && n <= NQ_MAX_N && !status; row++)
    constraints->allowed[row] = (uint32_t)open[row];
  return status;
}

nq_status constraints_make(int n, const nq_board *board, Constraints *constraints,
                           nq_error *error) {
  const nq_status status = check_size(n, NQ_MAX_N, error);
  return status ? status : constraints_make_wide(n, board, constraints, error);
}
