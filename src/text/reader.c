// Hands finished boards to the caller, and stops at the first failure.
#include "text/reader.h"

#include "base/bits.h"

bool proceed(BoardReader *reader, nq_status status) {
  if (!reader->halted)
    reader->status = status;
  reader->halted |= status != NQ_OK;
  reader->error = reader->halted ? NULL : reader->error;
  return !reader->halted;
}

// A board that is smaller than was stated may be a part of one.
static void meet_stated_size(BoardReader *reader, const Board *board) {
  const int32_t n = reader->hints.n ? reader->hints.n : reader->stated_n;
  if (board->n < n)
    refuse(reader, board->line,
           "the board has %d row%s, but n = %d stands before it: give it whole, or state its size",
           board->n, board->n == 1 ? "" : "s", n);
  reader->stated_n = board->n == n ? n : 0;
  reader->hints = (Hints){0};
}

void pass_on(BoardReader *reader, Board *board) {
  Counter *counter = &reader->counter;
  if (counter->line && !counter->held.n) {
    proceed(reader, board_copy(&counter->held, board, reader->error));
    board_clear(board);
    return;
  }
  end_counter(reader);
  meet_stated_size(reader, board);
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
  board_clear(board);
}

void meet_name(BoardReader *reader, Named *last, uint64_t name, uint64_t line) {
  if (!name)
    return;
  *last = (Named){name, line};
  if (reader->named_board.name == reader->named_stub.name)
    refuse(reader, reader->named_stub.line,
           "it has the name of the board on line %" PRIu64 ", but is no whole board",
           reader->named_board.line);
}

// Bare pairs of 1 and 2 are no squares: each is the columns of a board of two rows.
static bool pass_on_small_boards(BoardReader *reader) {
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

void end_list(BoardReader *reader) {
  List *list = &reader->list;
  end_numbering(reader);
  const bool is_mention = list->certain && is_mere_mention(list, reader->hints);
  if (list->certain && list->depth && !*list->name)
    meet_name(reader, is_mention ? &reader->named_stub : &reader->named_board, list->title,
              list->board.line);
  if (is_mention)
    reader->reading->skipped_lines += 1 + list->line - list->board.line;
  else if (list->certain && !reader->halted && !pass_on_small_boards(reader) &&
           proceed(reader,
                   finish_list(list, reader->hints, reader->reading->is_puzzle, reader->error)))
    pass_on(reader, &list->board);
  board_clear(&list->board);
  *list = (List){.board = list->board};
}
