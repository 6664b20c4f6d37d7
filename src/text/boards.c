#include "base/bits.h"
#include "text/reader.h"

#include <stdlib.h>

bool proceed(Reader *reader, nq_status status) {
  if (!reader->halted)
    reader->status = status;
  reader->halted |= status != NQ_OK;
  reader->error = reader->halted ? NULL : reader->error;
  return !reader->halted;
}

void pass_on(Reader *reader, Board *board) {
  const Reading *reading = reader->reading;
  const nq_position position = {.n = board->n,
                                .line = board->line,
                                .queens = board->queens.items,
                                .queen_count = board->queens.count,
                                .blocked = board->blocked.items,
                                .blocked_count = board->blocked.count};
  if (proceed(reader, board->n > reading->largest_n
                          ? refuse_size(reader->error, board->line, reading->largest_n)
                          : NQ_OK))
    reader->halted = reading->on_position(&position, reading->context) != 0;
  reader->boards++;
  reader->hints = (Hints){0};
  board_clear(board);
}

// Bare pairs of 1 and 2 are no squares: each is the columns of a board of two rows.
static bool pass_on_small_boards(Reader *reader) {
  const List *list = &reader->list;
  if (list->worded || list->board.blocked.count || list->most != 2 || list->has_zero)
    return false;
  for (size_t i = 0; i < list->board.queens.count; i++) {
    const nq_square pair = list->board.queens.items[i];
    nq_square queens[] = {{1, pair.row}, {2, pair.column}};
    const uint64_t line = LESSER(list->board.line + i, list->line);
    pass_on(reader, &(Board){.n = 2, .line = line, .queens = {queens, 2, 2}});
  }
  return true;
}

static void end_list(Reader *reader) {
  List *list = &reader->list;
  if (list->certain && is_mere_mention(list, reader->hints))
    reader->reading->skipped_lines += 1 + list->line - list->board.line;
  else if (list->certain && !reader->halted && !pass_on_small_boards(reader) &&
           proceed(reader,
                   finish_list(list, reader->hints, reader->reading->is_puzzle, reader->error)))
    pass_on(reader, &list->board);
  board_clear(&list->board);
  *list = (List){.board = list->board};
}

void end_board(Reader *reader) {
  end_list(reader);
  end_grid(reader);
}

// A pair of 0s and 1s may be the row of a grid, so it is taken as both until a later pair tells.
static void take_square(Reader *reader, const Record *record, const Found *found) {
  List *list = &reader->list;
  if (list->count && !list_goes_on(list, record, found, reader->after_gap))
    end_list(reader);
  const bool certain = list->certain || found->worded || reader->hints.blocked ||
                       GREATER(found->square.row, found->square.column) > 1;
  if (!certain) {
    take_row(reader, record, -1);
  } else if (!list->certain) {
    if (list->count == (size_t)reader->grid.rows)
      reader->grid = (Grid){0};
    end_grid(reader);
  }
  if (!list->count && found->worded)
    take_hints(record->text, &reader->hints);
  list->certain = certain;
  proceed(reader, add_to_list(list, record, found, reader->hints, reader->error));
}

// What stands among a list's squares and is none may be a mistyped one.
static void doubt_list(List *list, const Record *record) {
  if (list->certain &&
      (list->depth > 1 ? record->floor + 1 >= list->depth : record->line == list->line))
    list->doubt_line = record->line;
}

// Prose ends a board, unless it is a remark on the same line.
static void take_prose(Reader *reader, const Record *record) {
  const bool may_be_square = strchr(record->text, '[') && strchr(record->text, ',');
  proceed(reader, check_prose(record, reader->error));
  if (may_be_square)
    doubt_list(&reader->list, record);
  if (record->line != reader->last_line) {
    if (row_is_due(reader) && !reader->grid.ones && !reader->after_gap)
      refuse(reader, record->line,
             "text inside the board on line %" PRIu64 ": put # before a comment",
             reader->board.line);
    reader->reading->skipped_lines++;
    end_board(reader);
  }
  if (!reader->list.count)
    take_hints(record->text, &reader->hints);
  reader->hints.doubt_line = may_be_square ? record->line : reader->hints.doubt_line;
}

// Numbers alone on a line are prose if they are a time, a size, a board's number, or the total.
static bool is_stray_number(Reader *reader, const Record *record) {
  const char *text = record->text;
  int32_t values[2];
  if (is_numbered_title(text) && !row_is_due(reader))
    return true;
  const char *end = match(text, " # ", values);
  if (!end || *end || values[0] < 2 || match(text, " 0", NULL) || row_is_due(reader))
    return false;
  end_board(reader);
  const bool comes_first = !reader->boards && !reader->had_number;
  reader->had_number = true;
  return (uint64_t)values[0] == reader->boards ||
         (comes_first && values[0] < 100 && strpbrk(text, "3456789"));
}

static void take_whole_board(Reader *reader, const Record *record, const char *fen) {
  Board *board = &reader->board;
  end_board(reader);
  board->line = record->line;
  if (proceed(reader, fen ? read_fen(board, fen, reader->error)
                          : read_columns(board, record, reader->error)))
    pass_on(reader, board);
}

static bool take_squares(Reader *reader, const Record *record) {
  Found found = {0};
  while (!reader->halted && next_square(record, &reader->list, &found))
    take_square(reader, record, &found);
  return found.at;
}

static void take_text(Reader *reader, Record *record) {
  const char *fen = *record->stranger ? find_fen(record->text) : NULL;
  if (fen) {
    take_whole_board(reader, record, fen);
    return;
  }
  tidy_numbers(record);
  take_stars(record);
  if (take_squares(reader, record))
    return;
  if (!*record->stranger)
    doubt_list(&reader->list, record);
  else if (drop_name(record, row_is_due(reader)))
    tidy_numbers(record);
  if (take_heading(reader, record))
    return;
  const int32_t heading = reader->grid.rows ? 0 : reader->heading.n;
  const int32_t label = take_label(row_is_due(reader) ? &reader->grid : NULL, record, heading);
  if (*record->stranger || (label < 0 && is_stray_number(reader, record))) {
    take_prose(reader, record);
  } else if (label < 0 && strpbrk(record->text, "23456789")) {
    take_whole_board(reader, record, NULL);
  } else {
    end_list(reader);
    take_row(reader, record, label);
  }
}

nq_status read_boards(FILE *stream, Reading *reading, nq_error *error) {
  Records source = {.lines.stream = stream};
  Record *record = &source.record;
  Reader reader = {.reading = reading, .error = error, .board.largest_n = reading->largest_n};
  flockfile(stream);
  while (!reader.halted && proceed(&reader, records_next(&source, error)) && record->length) {
    reader.after_gap |= record->after_gap;
    if (take_spacing(&reader, record))
      continue;
    take_text(&reader, record);
    reader.last_line = record->line;
    reader.after_gap = false;
    reader.dashes.rows = 0;
  }
  funlockfile(stream);
  end_board(&reader);
  free(source.text);
  board_release(&reader.board);
  board_release(&reader.list.board);
  if (reader.status || reader.boards)
    return reader.status;
  return fail(error, NQ_INVALID, "there is no board in the input%s",
              reading->skipped_lines ? ", whose lines were all taken for prose" : "");
}
