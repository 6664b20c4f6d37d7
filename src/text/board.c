// A board in the making.
#include "base/array.h"
#include "text/notations.h"

#include <stdlib.h>

nq_status add_square(Board *board, bool blocked, nq_square square, uint64_t line, nq_error *error) {
  Squares *squares = blocked ? &board->blocked : &board->queens;
  if (squares->count == MOST_LISTED_SQUARES)
    return refuse_line(error, line, "the board passes the limit of %d queens or blocked squares",
                       MOST_LISTED_SQUARES);
  nq_square *items = with_room_after(squares->items, squares->count, &squares->room, sizeof *items);
  if (!items)
    return out_of_memory(error);
  squares->items = items;
  squares->items[squares->count++] = square;
  return NQ_OK;
}

nq_square *square_at(const Board *board, size_t index) {
  const size_t queens = board->queens.count;
  return index < queens ? &board->queens.items[index] : &board->blocked.items[index - queens];
}

void shift_squares(Board *board, int32_t down, int32_t right) {
  for (size_t i = 0; i < board->queens.count + board->blocked.count; i++) {
    square_at(board, i)->row += down;
    square_at(board, i)->column += right;
  }
}

nq_status board_copy(Board *copy, const Board *board, nq_error *error) {
  board_clear(copy);
  copy->n = board->n;
  copy->line = board->line;
  nq_status status = NQ_OK;
  for (size_t i = 0; i < board->queens.count + board->blocked.count && !status; i++)
    status = add_square(copy, i >= board->queens.count, *square_at(board, i), board->line, error);
  return status;
}

void board_clear(Board *board) {
  board->n = 0;
  board->queens.count = board->blocked.count = 0;
}

void board_release(Board *board) {
  free(board->queens.items);
  free(board->blocked.items);
}
