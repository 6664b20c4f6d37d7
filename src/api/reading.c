// Text that comes from outside: boards, puzzles and the terms of a sequence.
#include "api/sized.h"
#include "text/bfile.h"
#include "text/boards.h"
#include "text/lines.h"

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
  nq_puzzle puzzle;
  uint64_t second_line; // on which another board begins, or 0
} OnlyBoard;

static void mark_squares(uint64_t *rows, const nq_square *squares, size_t count) {
  for (size_t i = 0; i < count; i++)
    rows[squares[i].row - 1] |= UINT64_C(1) << (squares[i].column - 1);
}

static int keep_only_board(const nq_position *position, void *context) {
  OnlyBoard *only = context;
  if (only->puzzle.n) {
    only->second_line = position->line;
    return 1;
  }
  only->puzzle.n = position->n;
  mark_squares(only->puzzle.queens, position->queens, position->queen_count);
  mark_squares(only->puzzle.blocked, position->blocked, position->blocked_count);
  return 0;
}

static nq_status read_only_board(FILE *stream, int largest_n, nq_puzzle *puzzle, nq_error *error) {
  OnlyBoard only = {0};
  Reading reading = {
      .largest_n = largest_n, .is_puzzle = true, .on_position = keep_only_board, .context = &only};
  const nq_status status = read_boards(stream, &reading, error);
  if (status)
    return status;
  if (only.second_line)
    return refuse_line(error, only.second_line, "%s", "a second board begins: give only one");
  *puzzle = only.puzzle;
  return NQ_OK;
}

nq_status nq_read_puzzle(FILE *stream, nq_puzzle *puzzle, nq_error *error) {
  if (!stream || !puzzle)
    return fail(error, NQ_INVALID, "the stream and the puzzle must not be NULL");
  return read_only_board(stream, NQ_MAX_PUZZLE_N, puzzle, error);
}

nq_status nq_read_board(FILE *stream, nq_board *board, int *n, nq_error *error) {
  if (!stream || !board || !n)
    return fail(error, NQ_INVALID, "the stream, the board and n must not be NULL");
  nq_puzzle puzzle;
  const nq_status status = read_only_board(stream, NQ_MAX_N, &puzzle, error);
  if (status)
    return status;
  for (int row = 0; row < NQ_MAX_N; row++) {
    board->queens[row] = (uint32_t)puzzle.queens[row];
    board->blocked[row] = (uint32_t)puzzle.blocked[row];
  }
  *n = puzzle.n;
  return NQ_OK;
}

nq_status nq_read_terms(FILE *stream, nq_terms *terms, nq_error *error) {
  if (!stream)
    return fail(error, NQ_INVALID, "the stream must not be NULL");
  nq_status status = sized_check(terms, "nq_terms", error);
  if (status)
    return status;
  nq_terms found = {0};
  flockfile(stream);
  status = read_bfile(stream, nq_sequence_name, &found, error);
  funlockfile(stream);
  if (!status)
    sized_write(terms, &found, sizeof found);
  return status;
}
