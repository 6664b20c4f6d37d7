// A board as a list of squares, which may run over several records.
#include "base/bits.h"
#include "text/board.h"

static int compare_squares(const void *first, const void *second) {
  const nq_square *a = first, *b = second;
  return a->row != b->row ? a->row - b->row : a->column - b->column;
}

// Rank 1 is the bottom row.
static void renumber(const Board *board, Squares *squares, bool from_zero) {
  for (size_t i = 0; i < squares->count; i++) {
    nq_square *square = &squares->items[i];
    square->row = board->is_chess ? board->n + 1 - square->row : square->row + from_zero;
    square->column += from_zero;
  }
  if (squares->count)
    qsort(squares->items, squares->count, sizeof *squares->items, compare_squares);
}

static void finish_squares(Reader *reader) {
  Board *board = &reader->board;
  const nq_square most = board->most, zeros = board->zeros;
  const bool from_zero = zeros.row || zeros.column, is_puzzle = reader->reading.is_puzzle;
  const int32_t queens = (int32_t)reader->queens.count;
  const int32_t spanned = GREATER(most.row, most.column) + from_zero;
  const int32_t n = board->n = GREATER(spanned, reader->stated_n);
  const bool may_be_larger = queens < n && (is_puzzle || 2 * queens <= n || reader->blocked.count);
  if (zeros.row + zeros.column == 1 && most.row + zeros.row == queens &&
      most.column + zeros.column == queens)
    refuse(reader, board->line, "%s", "rows and columns count one from 0 and the other from 1");
  if (n > reader->stated_n && reader->stated_n && is_puzzle)
    refuse(reader, board->line, "a square is off the board, since n = %d", reader->stated_n);
  if (n > reader->stated_n && (may_be_larger || n == 2)) // two pairs may be a grid
    refuse(reader, board->line,
           "the squares do not fill a board: put its size before them, as in n = %d", n);
  if (queens > n && !board->was_list && !board->was_run)
    refuse(reader, board->line, "%s", "more queens than rows: put a blank line between boards");
  renumber(board, &reader->queens, from_zero);
  renumber(board, &reader->blocked, from_zero);
  pass_on(reader);
}

static unsigned role_of_square(const Reader *reader, const Token *square) {
  return square->kind == ATOM ? role_of_word(square) : reader->record->role;
}

static void take_square(Reader *reader, const Token *square) {
  Board *board = &reader->board;
  const unsigned role = role_of_square(reader, square);
  const char *name = square->kind == ATOM && role == UNKNOWN ? square->text : "";
  if (!reader->queens.count)
    snprintf(board->name, sizeof board->name, "%s", name);
  if (!board->rows)
    board->is_chess = square->kind == CHESS;
  const bool is_alike =
      board->is_chess ? square->kind == CHESS && square->value : square->kind & (PAIR | ATOM);
  if (!is_alike || (role != BLOCKED && strncmp(name, board->name, sizeof board->name - 1) != 0))
    refuse_cell(reader, square->text, "a list of like squares, such as queen(1,2) queen(2,4)");
  if (reader->reading.is_puzzle && (role | role_of(reader->record->name)) > BLOCKED)
    refuse(reader, reader->record->line, "%s",
           "these squares have an unknown name: call them queen, q, block or blocked");
  add_entry(reader, role == BLOCKED, square->value, square->second);
}

// A list in brackets is a board. A run of squares on a line ends one at a gap or if it is whole,
// and a square alone only if both hold. Blocked squares join a board, and a puzzle's all add up.
static void take_squares(Reader *reader, Span cells) {
  Board *board = &reader->board;
  const bool is_puzzle = reader->reading.is_puzzle, is_whole = list_is_whole(reader);
  const bool is_bare = length_of(cells) == 2 && kinds_of(cells) == NUMBER;
  const bool is_list = reader->record->is_list && kinds_of(cells) & SQUARE;
  const bool has_ended = board->was_run ? reader->gap || is_whole : reader->gap && is_whole;
  if ((has_ended || is_list || board->was_list) && !is_puzzle && reader->queens.count &&
      role_of_square(reader, cells.first) != BLOCKED)
    finish_board(reader);
  const int32_t rows_before = board->rows;
  if (is_bare)
    take_square(reader, &(Token){"", cells.first->value, cells.first[1].value, .kind = PAIR});
  for (const Token *cell = cells.first; cell < cells.end && !is_bare; cell++) {
    const bool is_fact = cell->kind == WORD && cell->wrapping == '(' && !is_puzzle; // as row(1) is
    if (!is_fact && (cell == cells.first || cell->before || strcmp(cell->text, ".") != 0))
      take_square(reader, cell);
  }
  board->was_list = is_list;
  board->was_run = board->rows > rows_before + 1;
}

const Notation SQUARES = {take_squares, finish_squares, SQUARE};
