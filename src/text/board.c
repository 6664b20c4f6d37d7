#include "text/board.h"

#include "base/memory.h"

void refuse_cell(Reader *reader, const char *text, const char *form) {
  if (strpbrk(text, OTHER_LETTER OTHER_SYMBOL))
    refuse(reader, reader->record->line,
           "a character is no part of %s. If the text is not UTF-8, convert it with iconv", form);
  refuse(reader, reader->record->line,
         "'%.20s' is no part of %s. A file has one notation; put : after a name, # before a remark",
         text, form);
}

void add_square(Reader *reader, bool blocked, int32_t row, int32_t column) {
  Squares *squares = blocked ? &reader->blocked : &reader->queens;
  if (squares->count == MOST_LISTED_SQUARES)
    refuse(reader, reader->record->line, "it passes the limit of %d squares", MOST_LISTED_SQUARES);
  if (!reader->status &&
      !APPEND(squares->items, squares->count, squares->room, (nq_square){row, column}))
    reader->status = out_of_memory(&reader->error);
}

void add_entry(Reader *reader, bool blocked, int32_t row, int32_t column) {
  Board *board = &reader->board;
  board->line = board->rows++ ? board->line : reader->record->line;
  board->most = (nq_square){GREATER(board->most.row, row), GREATER(board->most.column, column)};
  board->zeros = (nq_square){board->zeros.row + !row, board->zeros.column + !column};
  if (column >= 0)
    add_square(reader, blocked, row, column);
}

// It has a queen for each row so far. No solution but one has fewer than four.
bool list_is_whole(const Reader *reader) {
  const Board *board = &reader->board;
  const int32_t spanned = GREATER(board->most.row, board->most.column + (board->zeros.column > 0));
  return reader->queens.count >= (size_t)GREATER(GREATER(spanned, reader->stated_n), 4);
}

void finish_board(Reader *reader) {
  if (reader->board.line && !reader->status)
    reader->notation->finish(reader);
}

void pass_on(Reader *reader) {
  const Reading *reading = &reader->reading;
  const int32_t n = reader->board.n, most = reading->largest_n;
  const Squares *queens = &reader->queens, *blocked = &reader->blocked;
  const nq_position position = {n,
                                reader->board.line,
                                .queens = queens->items,
                                queens->count,
                                blocked->items,
                                blocked->count};
  if (n > most)
    refuse(reader, position.line, TOO_LARGE, most, most);
  if (n < reader->stated_n) // it may be a part of one
    refuse(reader, position.line,
           "the board has n = %d, but n = %d stands before it: state its size", n,
           reader->stated_n);
  reader->boards += !reader->status;
  if (!reader->status && reading->on_position(&position, reading->context))
    reader->status = NQ_CANCELLED;
  reader->stated_n = n == reader->stated_n ? n : 0;
  reader->last_n = n;
  reader->board = (Board){0};
  reader->queens.count = reader->blocked.count = 0;
}
