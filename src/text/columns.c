// A board as the column of each row's queen: "2 4 1 3", "2413", or one number a line.
#include "text/board.h"

// A solution uses every column, so it counts from 0 exactly if it holds a 0.
static void finish_columns(Reader *reader) {
  Board *board = &reader->board;
  const int32_t n = board->n = board->rows, most = board->most.column, zeros = board->zeros.column;
  if (most > n)
    refuse(reader, board->line, "column %d%s is off the board, since the list gives %d row%s", most,
           most == PAST_ANY_BOARD ? " or more" : "", n, n == 1 ? "" : "s");
  if (zeros > 1 || (zeros && most == n))
    refuse(reader, board->line,
           "0 appears %s: count the columns from 1, and write . for a row without a queen",
           zeros > 1 ? "more than once" : "beside the last column");
  if (most <= 1 && (zeros || reader->queens.count < (size_t)n))
    refuse(reader, board->line, "%s",
           "with no number above 1, it may be a grid: write Q for a queen");
  for (size_t i = 0; i < reader->queens.count && zeros; i++)
    reader->queens.items[i].column++;
  pass_on(reader);
}

static void take_columns(Reader *reader, Span cells) {
  const char *digits = cells.first->text;
  const bool is_joined = length_of(cells) == 1 && has_only(digits, DIGITS) && strlen(digits) <= 9;
  for (; is_joined && *digits; digits++)
    add_entry(reader, false, reader->board.rows + 1, *digits - '0');
  for (const Token *cell = cells.first; !is_joined && cell < cells.end; cell++) {
    if (!(cell->kind & (NUMBER | BLANK)) && !is_one_of(cell, ". - _"))
      refuse_cell(reader, cell->text, "a list of columns, such as 2 4 1 3");
    if (cell->kind != BLANK || cell->before != '\t')
      add_entry(reader, false, reader->board.rows + 1, cell->kind == NUMBER ? cell->value : -1);
  }
  if (reader->layout && reader->board.rows < 4)
    refuse(reader, reader->record->line, "%s", "too few columns follow the label");
  finish_board(reader);
}

static void take_one(Reader *reader, Span cells) {
  const bool are_squares = reader->layout && reader->reading.is_puzzle; // which were refused
  if (length_of(cells) > 1 || cells.first->kind != NUMBER || are_squares)
    refuse_cell(reader, cells.end[-1].text, "a list of columns with one number a line");
  if (reader->gap && list_is_whole(reader))
    finish_board(reader);
  add_entry(reader, false, reader->board.rows + 1, cells.first->value);
}

const Notation COLUMNS = {take_columns, finish_columns, NUMBER};
const Notation ONE_A_LINE = {take_one, finish_columns, 0};
