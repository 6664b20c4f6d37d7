// Each queen takes four lines, and a bit a line says which are taken: one pass, and a byte a row.
#include "board/board.h"

#include "base/error.h"

#include <stdlib.h>

typedef enum { ROW, COLUMN, RISING_DIAGONAL, FALLING_DIAGONAL, DIRECTIONS } Direction;

// What the squares of a line have in common. It lies between -n and 2n.
static int32_t line_through(nq_square square, Direction direction) {
  const int32_t lines[] = {square.row, square.column, square.row + square.column,
                           square.row - square.column};
  return lines[direction];
}

// The set has 2n bits for each direction.
static uint64_t line_bit(int32_t n, Direction direction, int32_t line) {
  const int32_t from_zero = direction == FALLING_DIAGONAL ? line + n : line - 1;
  return 2 * (uint64_t)n * direction + (uint64_t)from_zero;
}

static bool is_taken(const uint8_t *taken, uint64_t bit) {
  return taken[bit / 8] >> bit % 8 & 1;
}

static nq_status check_on_board(int32_t n, const nq_square *squares, size_t count,
                                nq_error *error) {
  if (count && !squares)
    return fail(error, NQ_INVALID, "a list of %zu squares must not be NULL", count);
  for (size_t i = 0; i < count; i++)
    if (squares[i].row < 1 || squares[i].row > n || squares[i].column < 1 || squares[i].column > n)
      return fail(error, NQ_INVALID, "square %d,%d is off the board: rows and columns go up to %d",
                  squares[i].row, squares[i].column, n);
  return NQ_OK;
}

static nq_status name_attack(const nq_square *queens, nq_square second, Direction direction,
                             nq_error *error) {
  static const char *const names[] = {"row", "column",
                                      "the diagonal r + c =", "the diagonal r - c ="};
  const int32_t line = line_through(second, direction);
  const nq_square *first = queens;
  while (line_through(*first, direction) != line)
    first++;
  return fail(error, NQ_NO_SOLUTION, "the queens at %d,%d and %d,%d share %s %d", first->row,
              first->column, second.row, second.column, names[direction], line);
}

static nq_status take_lines(const nq_position *position, uint8_t *taken, nq_error *error) {
  for (size_t i = 0; i < position->queen_count; i++) {
    const nq_square queen = position->queens[i];
    for (Direction direction = ROW; direction < DIRECTIONS; direction++) {
      const uint64_t bit = line_bit(position->n, direction, line_through(queen, direction));
      if (is_taken(taken, bit))
        return name_attack(position->queens, queen, direction, error);
      taken[bit / 8] |= (uint8_t)(1U << bit % 8);
    }
  }
  return NQ_OK;
}

// No two queens share a row by now.
static nq_status check_blocked(const nq_position *position, nq_error *error) {
  int32_t *column_in_row = calloc((size_t)position->n + 1, sizeof *column_in_row);
  if (!column_in_row)
    return out_of_memory(error);
  for (size_t i = 0; i < position->queen_count; i++)
    column_in_row[position->queens[i].row] = position->queens[i].column;
  nq_status status = NQ_OK;
  for (size_t i = 0; i < position->blocked_count && !status; i++) {
    const nq_square square = position->blocked[i];
    if (column_in_row[square.row] == square.column)
      status = fail(error, NQ_NO_SOLUTION, "the queen at %d,%d stands on a blocked square",
                    square.row, square.column);
  }
  free(column_in_row);
  return status;
}

nq_status check_position(const nq_position *position, bool partial, nq_error *error) {
  const int32_t n = position->n;
  if (n < 0 || n > NQ_MAX_CONSTRUCT_N)
    return fail(error, NQ_INVALID, "bad size %d: it must be from 0 to %d", n, NQ_MAX_CONSTRUCT_N);
  nq_status status = check_on_board(n, position->queens, position->queen_count, error);
  if (!status)
    status = check_on_board(n, position->blocked, position->blocked_count, error);
  if (status)
    return status;
  uint8_t *taken = calloc((size_t)n + 1, 1);
  if (!taken)
    return out_of_memory(error);
  status = take_lines(position, taken, error);
  if (!status && position->blocked_count)
    status = check_blocked(position, error);
  for (int32_t row = 1; row <= n && !partial && !status; row++)
    if (!is_taken(taken, line_bit(n, ROW, row)))
      status = fail(error, NQ_NO_SOLUTION, "row %d has no queen", row);
  free(taken);
  return status;
}
