// Boards that come from outside: reading and checking them.
#include "base/error.h"
#include "board/reader.h"
#include "board/refusals.h"
#include "board/validity.h"

#include <inttypes.h>

nq_status nq_read_positions(FILE *stream,
                            int (*on_position)(const nq_position *position, void *context),
                            void *context, nq_error *error) {
  if (!stream || !on_position)
    return fail(error, NQ_INVALID, "the stream and on_position must not be NULL");
  return read_positions(stream, MOST_LISTED_SQUARES, on_position, context, error);
}

typedef struct {
  nq_board board;
  int n;
  bool found;
  uint64_t second_line; // on which another board begins, or 0
} OnlyBoard;

static void mark_squares(uint32_t *rows, const nq_square *squares, size_t count) {
  for (size_t i = 0; i < count; i++)
    rows[squares[i].row - 1] |= 1U << (squares[i].column - 1);
}

static int keep_only_board(const nq_position *position, void *context) {
  OnlyBoard *only = context;
  if (only->found) {
    only->second_line = position->line;
    return 1;
  }
  only->found = true;
  only->n = position->n;
  mark_squares(only->board.queens, position->queens, position->queen_count);
  mark_squares(only->board.blocked, position->blocked, position->blocked_count);
  return 0;
}

nq_status nq_read_board(FILE *stream, nq_board *board, int *n, nq_error *error) {
  if (!stream || !board || !n)
    return fail(error, NQ_INVALID, "the stream, the board and n must not be NULL");
  OnlyBoard only = {0};
  const nq_status status = read_positions(stream, NQ_MAX_N, keep_only_board, &only, error);
  if (status)
    return status;
  if (only.second_line)
    return fail(error, NQ_INVALID, "line %" PRIu64 ": a second board begins: give only one",
                only.second_line);
  *board = only.board;
  *n = only.n;
  return NQ_OK;
}

nq_status nq_check(const nq_position *position, int partial, nq_error *error) {
  if (!position)
    return fail(error, NQ_INVALID, "the position must not be NULL");
  return check_position(position, partial != 0, error);
}
