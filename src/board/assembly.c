#include "board/assembly.h"

#include "base/bits.h"
#include "board/refusals.h"
#include "board/symbols.h"

#include <stdlib.h>
#include <string.h>

enum { QUOTED_SYMBOLS = 20 }; // of a bad cell, in a message

void assembly_clear(Assembly *assembly) {
  *assembly = (Assembly){
      .largest_n = assembly->largest_n, .queens = assembly->queens, .blocked = assembly->blocked};
  assembly->queens.count = assembly->blocked.count = 0;
}

void assembly_release(Assembly *assembly) {
  free(assembly->queens.items);
  free(assembly->blocked.items);
}

static nq_status add_square(Squares *squares, nq_square square, uint64_t line, nq_error *error) {
  if (squares->count == MOST_LISTED_SQUARES)
    return refuse_line(error, line, "the board passes the limit of %d queens or blocked squares",
                       MOST_LISTED_SQUARES);
  if (squares->count == squares->room) {
    const size_t room = LESSER(GREATER(2 * squares->room, 32), MOST_LISTED_SQUARES);
    nq_square *items = realloc(squares->items, room * sizeof *items);
    if (!items)
      return out_of_memory(error);
    squares->items = items;
    squares->room = room;
  }
  squares->items[squares->count++] = square;
  return NQ_OK;
}

static void shift_columns(Squares *squares, int32_t by) {
  for (size_t i = 0; i < squares->count; i++)
    squares->items[i].column += by;
}

// ---- A list of columns

// Stops growing once it is past any board.
static int32_t value_of(Cell number) {
  int32_t value = 0;
  for (size_t i = 0; i < number.length && value <= MOST_LISTED_SQUARES; i++)
    value = 10 * value + (number.text[i] - '0');
  return value;
}

// A solution uses every column, so it counts from 0 exactly if it holds a 0.
static nq_status settle_numbering(Assembly *assembly, int32_t zeros, Cell greatest,
                                  nq_error *error) {
  const int32_t n = assembly->rows;
  if (value_of(greatest) > n)
    return refuse_line(
        error, assembly->line, "column %.*s is off the board, since the line gives %d row%s",
        (int)LESSER(greatest.length, QUOTED_SYMBOLS), greatest.text, n, n == 1 ? "" : "s");
  if (zeros && value_of(greatest) == n)
    return refuse_line(error, assembly->line,
                       "both 0 and %d appear: count the columns from 0 or from 1, and write . for "
                       "a row without a queen",
                       n);
  if (zeros > 1)
    return refuse_line(error, assembly->line,
                       "0 appears %d times, and may be a column or a row without a queen: count "
                       "from 1, and write . for such a row",
                       zeros);
  shift_columns(&assembly->queens, zeros);
  return NQ_OK;
}

nq_status assemble_columns(Assembly *assembly, const Record *record, nq_error *error) {
  assembly->line = record->line;
  int32_t zeros = 0, most = 0;
  Cell cell, greatest = {"", 0};
  for (CellCursor cursor = cells_of(record, BLANKS_INNER); next_cell(&cursor, &cell);) {
    if (assembly->rows == assembly->largest_n)
      return refuse_size(record->line, assembly->largest_n, error);
    assembly->width = ++assembly->rows;
    if (cell_is_number(cell)) {
      const nq_square queen = {assembly->rows, value_of(cell)};
      zeros += queen.column == 0;
      greatest = queen.column > most ? cell : greatest;
      most = GREATER(most, queen.column);
      const nq_status status = add_square(&assembly->queens, queen, record->line, error);
      if (status)
        return status;
    } else if (cell.length > 1 || (cell.length && !is_empty_square(*cell.text))) {
      return refuse_line(error, record->line,
                         "'%.*s' is among column numbers: give whole numbers or a grid, not both",
                         (int)LESSER(cell.length, QUOTED_SYMBOLS), cell.text);
    }
  }
  return settle_numbering(assembly, zeros, greatest, error);
}

// ---- A grid

typedef struct {
  size_t cells, shortest, longest;
  bool framed;
} Shape;

static Shape shape_of(CellCursor cursor) {
  Shape shape = {.shortest = SIZE_MAX, .framed = cursor.delimiter == '|'};
  size_t last_length = 0;
  for (Cell cell; next_cell(&cursor, &cell); last_length = cell.length) {
    if (shape.cells++ == 0 && cell.length)
      shape.framed = false;
    shape.shortest = LESSER(shape.shortest, cell.length);
    shape.longest = GREATER(shape.longest, cell.length);
  }
  shape.framed &= last_length == 0;
  return shape;
}

static nq_status begin_row(Assembly *assembly, size_t width, bool framed, uint64_t line,
                           nq_error *error) {
  // Blank cells may prove to be only spacing, so the caller's limit waits for a square.
  const int32_t limit =
      assembly->blank ? MOST_GRID_ROWS : LESSER(assembly->largest_n, MOST_GRID_ROWS);
  const int32_t frame = framed ? 2 : 0;
  if (width > (size_t)limit + (size_t)frame)
    return refuse_size(line, limit, error);
  if (assembly->rows == 0) {
    assembly->width = (int32_t)width;
    assembly->framed = framed;
  }
  if ((int32_t)width != assembly->width)
    return refuse_line(error, line,
                       "the row has %d squares, but the row on line %" PRIu64 " has %d",
                       (int32_t)width - frame, assembly->line, assembly_size(assembly));
  assembly->framed &= framed;
  if (assembly_size(assembly) > limit)
    return refuse_size(line, limit, error);
  if (++assembly->rows > assembly_size(assembly))
    return refuse_line(error, line,
                       "one row too many for the board on line %" PRIu64
                       ", which is %d wide: a board is square, and a blank line ends it",
                       assembly->line, assembly_size(assembly));
  return NQ_OK;
}

// Puts the cell's squares in the current row, from `column` on.
static nq_status add_cell(Assembly *assembly, Cell cell, int32_t column, uint64_t line,
                          nq_error *error) {
  nq_status status = NQ_OK;
  for (size_t i = 0; i < cell.length && !status; i++, column++)
    if (!is_empty_square(cell.text[i]))
      status = add_square(cell.text[i] == 'x' ? &assembly->blocked : &assembly->queens,
                          (nq_square){assembly->rows, column}, line, error);
  return status;
}

nq_status assemble_row(Assembly *assembly, const Record *record, nq_error *error) {
  const bool first = assembly->rows == 0;
  if (first) {
    assembly->line = record->line;
    assembly->draws_empties = strpbrk(record->text, ".-0") != NULL;
    assembly->blank = true;
  }
  assembly->blank &= record->squares == 0;
  CellCursor cursor = cells_of(record, assembly->draws_empties ? BLANKS_INNER : BLANKS_ALL);
  Shape shape = shape_of(cursor);
  if (shape.longest > 1) { // squares that run together leave no room for blank cells
    cursor = cells_of(record, BLANKS_NONE);
    shape = shape_of(cursor);
  }
  if (first) {
    assembly->tabbed = cursor.delimiter == '\t';
    assembly->ones =
        shape.cells == record->squares && shape.longest == 1 && !strpbrk(record->text, "Qx.-0");
  }
  const bool cells_are_rows = shape.longest > 1;
  if (cells_are_rows && shape.cells > 1 &&
      (shape.shortest != shape.cells || shape.longest != shape.cells))
    return refuse_line(error, record->line,
                       "%zu groups of up to %zu squares are neither a row nor a board: separate "
                       "all the squares of a row, or none",
                       shape.cells, shape.longest);
  nq_status status =
      cells_are_rows ? NQ_OK : begin_row(assembly, shape.cells, shape.framed, record->line, error);
  Cell cell;
  for (int32_t column = 1; !status && next_cell(&cursor, &cell); column++) {
    if (cells_are_rows)
      status = begin_row(assembly, cell.length, false, record->line, error);
    if (!status)
      status = add_cell(assembly, cell, cells_are_rows ? 1 : column, record->line, error);
  }
  return status;
}

nq_status assembly_finish(Assembly *assembly, nq_position *position, nq_error *error) {
  const int32_t n = assembly_size(assembly);
  if (n > assembly->largest_n)
    return refuse_size(assembly->line, assembly->largest_n, error);
  if (assembly->ones && assembly->rows == 1) { // no grid followed, so these were column numbers
    for (size_t i = 0; i < assembly->queens.count; i++)
      assembly->queens.items[i] = (nq_square){(int32_t)i + 1, 1};
  } else if (assembly->rows != n) {
    return refuse_line(error, assembly->line,
                       "the board has %d row%s of %d squares: it must be square", assembly->rows,
                       assembly->rows == 1 ? "" : "s", n);
  } else if (assembly->framed) {
    shift_columns(&assembly->queens, -1);
    shift_columns(&assembly->blocked, -1);
  }
  *position = (nq_position){.n = n,
                            .line = assembly->line,
                            .queens = assembly->queens.items,
                            .queen_count = assembly->queens.count,
                            .blocked = assembly->blocked.items,
                            .blocked_count = assembly->blocked.count};
  return NQ_OK;
}
