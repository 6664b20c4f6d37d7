// A board drawn row by row. A spare row has only dashes or blank cells, and so may be spacing.
#include "base/bits.h"
#include "text/board.h"

#define FORM "a grid, which has Q for a queen, . for an empty square and x for a blocked one"

// Either all the spare rows are spacing, or none is. A grid of dots has no rows of dashes.
static bool is_square(const Board *board) {
  return board->rows == board->n ||
         (board->rows + board->spares == board->n && (board->has_dashes || !board->has_dots));
}

static void count_spares_in(const Reader *reader, Squares *squares) {
  for (size_t i = 0; i < squares->count && reader->board.rows < reader->board.n; i++)
    squares->items[i].row += reader->spares_above[squares->items[i].row];
}

static void finish_grid(Reader *reader) {
  const Board *board = &reader->board;
  if (!board->rows && (board->n <= 1 || !is_square(board) || reader->layout & BLANKS)) {
    reader->board = (Board){0}; // it was only spacing
    return;
  }
  if (board->lost_blanks && !board->has_dots && !board->has_dashes)
    refuse(reader, board->line, "%s", "blanks round the grid may be squares: draw each as a dot");
  const bool is_tiled = board->has_gap && reader->queens.count / 2 >= (size_t)GREATER(board->n, 8);
  if (!is_square(board) || is_tiled)
    refuse(reader, board->line,
           "the grid has %d row%s of %d squares, and is not one square board: it cannot "
           "stand side by side with another, hold text, or have a row that begins with #",
           board->rows, board->rows == 1 ? "" : "s", board->n);
  count_spares_in(reader, &reader->queens);
  count_spares_in(reader, &reader->blocked);
  pass_on(reader);
}

static void take_spare(Reader *reader, int32_t width) {
  Board *board = &reader->board;
  if (board->rows ? board->rows == board->n : width != board->n)
    finish_board(reader);
  if (!board->line)
    *board = (Board){.line = reader->record->line, .n = width};
  board->spares += width == board->n && board->spares <= MOST_GRID_ROWS;
  reader->gap = width != board->n;
}

// A * or # is an empty square only beside a Q, and not beside a dot: elsewhere it may be anything.
static void take_row(Reader *reader, const char *marks) {
  Board *board = &reader->board;
  const uint64_t line = reader->record->line;
  const int32_t width = (int32_t)strlen(marks),
                most = LESSER(reader->reading.largest_n, MOST_GRID_ROWS);
  const char *star = strpbrk(marks, "*#");
  if (!board->rows && width != board->n)
    *board = (Board){.line = line, .n = width};
  if (star && (!strpbrk(marks, "Qq") || strpbrk(marks, ".-_")))
    refuse_cell(reader, (char[]){*star, 0}, FORM);
  if (width > most)
    refuse(reader, line, TOO_LARGE, most, most);
  if (width != board->n)
    refuse(reader, line, "the row has %d squares, but the first has %d", width, board->n);
  if (board->rows == board->n)
    refuse(reader, line, "%s", "one row too many: a board is square, and a blank line ends it");
  if (reader->status)
    return;
  board->has_gap |= reader->gap && board->rows;
  board->has_dots |= star || strpbrk(marks, ".0");
  board->has_dashes |= strpbrk(marks, "-_") != NULL;
  reader->spares_above[++board->rows] = (int16_t)board->spares;
  for (const char *at = marks; (at = strpbrk(at, "Qq1Xx")); at++)
    add_square(reader, is_in(*at, "Xx"), board->rows, (int32_t)(at - marks) + 1);
}

// The one square that a cell is, or 0.
static char mark_of(const Token *cell) {
  const char *text = cell->kind == BLANK ? " " : cell->text;
  if (cell->kind == NUMBER && text[1]) // 1.0 or True, but not the row 01
    return (char)(cell->value > 1 || strspn(text, DIGITS) > 1 ? 0 : '0' + cell->value);
  return (char)(!text[1] && is_in(*text, " " GRID_MARKS) ? *text : 0);
}

// One word of marks is a row, and so is each of k words of k marks.
static bool has_joined_rows(Span cells) {
  const size_t count = length_of(cells), width = count > 1 ? count : strlen(cells.first->text);
  for (const Token *cell = cells.first; cell < cells.end; cell++)
    if ((count > 1 && mark_of(cell)) || strlen(cell->text) != width ||
        !has_only(cell->text, GRID_MARKS))
      return false;
  return width > 1;
}

static void take_grid(Reader *reader, Span cells) {
  Board *board = &reader->board;
  const Record *record = reader->record;
  const bool is_joined = has_joined_rows(cells), has_all_rows = is_joined && length_of(cells) > 1;
  const bool keeps_blanks = reader->layout & (BLANKS | FRAME);
  if (has_all_rows || (reader->gap && (is_square(board) || (!board->rows && !keeps_blanks))))
    finish_board(reader);
  char marks[MOST_GRID_ROWS + 2]; // a longer row is refused anyway
  const size_t width = is_joined ? 0 : LESSER(length_of(cells), sizeof marks - 1);
  for (size_t i = 0; i < width; i++)
    if (!(marks[i] = mark_of(cells.first + i)) && !record->is_rule)
      refuse_cell(reader, cells.first[i].text, FORM);
  marks[width] = '\0';
  const char *row = is_joined ? cells.first->text : marks;
  if (record->is_rule && !has_all_rows) {
    take_spare(reader, has_only(row, "-_ ") && strlen(row) >= width ? (int32_t)strlen(row) : 0);
    return;
  }
  for (size_t i = 0; i < (is_joined ? length_of(cells) : 1); i++)
    take_row(reader, is_joined ? cells.first[i].text : marks);
  const bool has_blanks = record->kinds & BLANK; // one square among spaces may be a wider row too
  board->lost_blanks |= has_blanks ? width && !keeps_blanks : width == 1 && record->tabular;
  if (has_all_rows)
    finish_board(reader);
}

const Notation GRID = {take_grid, finish_grid, MARKS | RULE};
