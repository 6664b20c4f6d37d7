// Text that comes from outside: boards, puzzles and the terms of a sequence.
#include "text/readers.h"

nq_status nq_read_positions(FILE *stream,
                            int (*on_position)(const nq_position *position, void *context),
                            void *context, nq_error *error) {
  if (!stream || !on_position)
    return fail(error, NQ_INVALID, "the stream and on_position must not be NULL");
  Reading reading = {
      .largest_n = MOST_LISTED_SQUARES, .on_position = on_position, .context = context};
  return read_boards(stream, &reading, error);
}

typedef struct {
  nq_board board;
  int n;
  uint64_t second_line; // on which another board begins, or 0
} OnlyBoard;

static void mark_squares(uint64_t *rows, const nq_square *squares, size_t count) {
  for (size_t i = 0; i < count; i++)
    rows[squares[i].row - 1] |= UINT64_C(1) << (squares[i].column - 1);
}

static int keep_only_board(const nq_position *position, void *context) {
  OnlyBoard *only = context;
  if (only->n) {
    only->second_line = position->line;
    return 1;
  }
  only->n = position->n;
  mark_squares(only->board.queens, position->queens, position->queen_count);
  mark_squares(only->board.blocked, position->blocked, position->blocked_count);
  return 0;
}

nq_status nq_read_board(FILE *stream, nq_board *board, int *n, nq_error *error) {
  if (!stream || !board || !n)
    return refuse_null("the stream, the board and n", error);
  OnlyBoard only = {0};
  Reading reading = {.largest_n = NQ_MAX_PUZZLE_N,
                     .is_puzzle = true,
                     .on_position = keep_only_board,
                     .context = &only};
  const nq_status status = read_boards(stream, &reading, error);
  if (status)
    return status;
  if (only.second_line)
    return refuse_line(error, only.second_line, "%s", "a second board begins: give only one");
  *board = only.board;
  *n = only.n;
  return NQ_OK;
}

nq_status nq_read_terms(FILE *stream, nq_terms *terms, nq_error *error) {
  if (!stream || !terms)
    return refuse_null("the stream and the terms", error);
  *terms = (nq_terms){0};
  flockfile(stream);
  const nq_status status = read_bfile(stream, nq_sequence_name, terms, error);
  funlockfile(stream);
  return status;
}
