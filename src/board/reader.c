// A grid is passed on only when a gap or the end of the input shows that no row is left over.
#include "board/reader.h"

#include "board/assembly.h"
#include "board/refusals.h"

#include <string.h>

typedef struct {
  Assembly board;
  PositionFn on_position;
  void *context;
  bool found, stopped;
  bool after_gap;          // nothing but spacing has come since the last row or board
  bool titled;             // the last board had a title
  uint64_t title_line;     // of a title that still waits for its board, or 0
  int32_t rows_before_gap; // of the open grid, before the first gap inside it; or 0
} Reader;

static bool grid_is_full(const Assembly *board) {
  return board->rows > 0 && board->rows == assembly_size(board);
}

// A spreadsheet writes an empty line as ",,,", which is a row only if a board grows out of it.
static bool is_only_spacing(const Assembly *board) {
  return board->blank && (board->tabbed || !grid_is_full(board));
}

static nq_status end_board(Reader *reader, nq_error *error) {
  Assembly *board = &reader->board;
  if (board->rows > 0 && !is_only_spacing(board)) {
    nq_position position;
    const nq_status status = assembly_finish(board, &position, error);
    if (status)
      return status;
    reader->found = true;
    reader->titled = reader->title_line != 0;
    reader->title_line = 0;
    reader->stopped = reader->on_position(&position, reader->context) != 0;
  }
  assembly_clear(board);
  reader->rows_before_gap = 0;
  return NQ_OK;
}

// Words right after a board may be a board that went wrong, unless the boards have titles.
static nq_status take_title(Reader *reader, const Record *record, nq_error *error) {
  const Assembly *board = &reader->board;
  if (board->rows > 0 && !grid_is_full(board) && !board->blank && !reader->after_gap)
    return refuse_line(error, record->line,
                       "text inside the board on line %" PRIu64 ": put # before a comment",
                       board->line);
  const nq_status status = end_board(reader, error);
  if (status || reader->stopped)
    return status;
  if (reader->found && !reader->titled && !reader->after_gap && !reader->title_line)
    return refuse_line(error, record->line, "%s",
                       "text right after a board: put # before a comment, or a blank line before "
                       "a title");
  reader->title_line = record->line;
  return NQ_OK;
}

static nq_status take_columns(Reader *reader, const Record *record, nq_error *error) {
  nq_status status = end_board(reader, error);
  if (status || reader->stopped)
    return status;
  status = assemble_columns(&reader->board, record, error);
  return status ? status : end_board(reader, error);
}

static nq_status take_row(Reader *reader, const Record *record, nq_error *error) {
  Assembly *board = &reader->board;
  const bool draws_empties = strpbrk(record->text, ".-0") != NULL;
  if ((grid_is_full(board) && (reader->after_gap || board->blank)) ||
      (is_only_spacing(board) && (draws_empties || reader->after_gap) && !board->framed)) {
    const nq_status status = end_board(reader, error);
    if (status || reader->stopped)
      return status;
  }
  if (grid_is_full(board) && reader->rows_before_gap) {
    board->rows = reader->rows_before_gap; // that gap ended a board that lacks rows
    board->ones = false;
    return end_board(reader, error);
  }
  if (reader->after_gap && !reader->rows_before_gap)
    reader->rows_before_gap = board->rows;
  const bool first = board->rows == 0;
  const nq_status status = assemble_row(board, record, error);
  const bool was_whole_board = first && board->rows > 1;
  return !status && was_whole_board ? end_board(reader, error) : status;
}

// "0" is a solution with columns from 0, and also a grid without a queen. "Q   " may be a row of a
// larger board, drawn with spaces.
static bool is_doubtful_square(const Record *record) {
  return record->squares == 1 && !strpbrk(record->text, ",|\t[\"") &&
         (strchr(record->text, '0') || strstr(record->text, "  "));
}

// Blank cells are no row of a grid that draws its empty squares, or that has all its queens.
static bool is_spacing(const Assembly *board, const Record *record) {
  const bool solved = grid_is_full(board) && board->queens.count >= (size_t)board->rows;
  return !record->squares && !record->stranger && (board->draws_empties || solved);
}

static nq_status take_record(Reader *reader, Record *record, nq_error *error) {
  drop_zero_fractions(record);
  RecordKind kind = RECORD_RULE;
  nq_status status = classify_record(record, &kind, error);
  if (status)
    return status;
  reader->after_gap |= record->after_gap;
  if (kind == RECORD_RULE || is_spacing(&reader->board, record)) {
    reader->after_gap = true;
    return NQ_OK;
  }
  if (kind == RECORD_TITLE)
    status = take_title(reader, record, error);
  else if (kind == RECORD_COLUMNS)
    status = take_columns(reader, record, error);
  else if (reader->board.rows == 0 && is_doubtful_square(record))
    status = refuse_line(error, record->line, "%s",
                         "a lone 0, or a square among spaces, is ambiguous: write Q for a queen "
                         "and . for each empty square");
  else
    status = take_row(reader, record, error);
  reader->after_gap = false;
  return status;
}

static nq_status end_input(Reader *reader, nq_error *error) {
  const nq_status status = end_board(reader, error);
  if (status || reader->stopped)
    return status;
  if (reader->title_line)
    return refuse_line(error, reader->title_line, "%s",
                       "no board follows this text: write Q, . and x, or column numbers, and put "
                       "# before a comment");
  return reader->found ? NQ_OK : fail(error, NQ_INVALID, "there is no board in the input");
}

nq_status read_positions(FILE *stream, int32_t largest_n, PositionFn on_position, void *context,
                         nq_error *error) {
  flockfile(stream);
  RecordSource source = records_open(stream);
  Reader reader = {.board.largest_n = largest_n, .on_position = on_position, .context = context};
  nq_status status = NQ_OK;
  for (Record record = {.length = 1}; record.length && !status && !reader.stopped;) {
    status = records_next(&source, &record, error);
    if (!status)
      status = record.length ? take_record(&reader, &record, error) : end_input(&reader, error);
  }
  assembly_release(&reader.board);
  records_close(&source);
  funlockfile(stream);
  return status;
}
