// A board as the column of each row's queen.
#include "base/bits.h"
#include "text/notations.h"

enum { QUOTED_SYMBOLS = 20 }; // of a bad cell, in a message

// The length of the 12 in "12.00", or 0 if the cell has another form.
static size_t whole_part(Cell cell) {
  const size_t digits = strspn(cell.text, DIGITS);
  const bool has_point = digits && cell.text[digits] == '.' && (digits == 1 || *cell.text != '0');
  return has_point && digits + 1 + strspn(cell.text + digits + 1, "0") == cell.length ? digits : 0;
}

// Only if every cell has one, since a point is also an empty square: "1.00" is a row of four.
static void drop_zero_fractions(Phrase *phrase) {
  size_t count = 0;
  Cell cell;
  for (RowCells cells = cells_of(phrase->text, BLANKS_NONE); next_cell(&cells, &cell); count++)
    if (!whole_part(cell))
      return;
  for (RowCells cells = cells_of(phrase->text, BLANKS_NONE);
       count > 1 && next_cell(&cells, &cell);) {
    const size_t digits = whole_part(cell);
    memset(phrase->text + (cell.text - phrase->text) + digits, ' ', cell.length - digits);
    phrase->squares -= cell.length - digits;
  }
}

// The "1)", "[1]" or "1." before a list, or the "1" of "1 [2,4,1,3]".
static const char *skip_index(const char *text) {
  static const char *const forms[] = {" [ # ]", " # ]", " #."};
  int32_t index;
  for (size_t i = 0; i < COUNT_OF(forms); i++) {
    const char *rest = match(text, forms[i], &index);
    if (rest && (*rest == ' ' || *rest == '\t'))
      return rest;
  }
  return match(text, " # [", &index) ? strchr(text, '[') : NULL;
}

void tidy_numbers(Phrase *phrase) {
  if (*phrase->stranger)
    return;
  drop_zero_fractions(phrase);
  const char *rest = skip_index(phrase->text);
  if (rest && !strchr(rest, ']') && strpbrk(rest, "23456789["))
    narrow_phrase(phrase, rest);
}

// A solution uses every column, so it counts from 0 exactly if it holds a 0.
static nq_status settle_numbering(Board *board, int32_t zeros, int32_t most, Cell greatest,
                                  nq_error *error) {
  const int32_t n = board->n;
  if (most > n)
    return refuse_line(
        error, board->line, "column %.*s is off the board, since the line gives %d row%s",
        (int)LESSER(greatest.length, QUOTED_SYMBOLS), greatest.text, n, n == 1 ? "" : "s");
  if (zeros && most == n)
    return refuse_line(error, board->line,
                       "both 0 and %d appear: count the columns from 0 or from 1, and write . for "
                       "a row without a queen",
                       n);
  if (zeros > 1)
    return refuse_line(error, board->line,
                       "0 appears %d times, and may be a column or a row without a queen: count "
                       "from 1, and write . for such a row",
                       zeros);
  shift_squares(board, 0, zeros);
  return NQ_OK;
}

nq_status read_columns(Board *board, const char *text, nq_error *error) {
  RowCells cells = cells_of(text, BLANKS_INNER);
  Cell cell = {cells.at, (size_t)(cells.end - cells.at)}, greatest = cell;
  char apart[2 * 9 + 1] = "";
  if (cell.length <= 9 && strspn(cell.text, DIGITS) == cell.length &&
      has_only(text, DIGITS " \t,\"")) {
    for (size_t i = 0; i < 2 * cell.length; i++) // the digits are joined
      apart[i] = (char)(i % 2 ? ' ' : cell.text[i / 2]);
    cells = cells_of(apart, BLANKS_NONE);
  }
  int32_t zeros = 0, most = 0;
  nq_status status = NQ_OK;
  while (!status && next_cell(&cells, &cell)) {
    nq_square queen = {++board->n, 0};
    if (board->n > board->largest_n)
      return refuse_size(error, board->line, board->largest_n);
    if (cell.length && match(cell.text, "#", &queen.column) == cell.text + cell.length) {
      zeros += queen.column == 0;
      greatest = queen.column > most ? cell : greatest;
      most = GREATER(most, queen.column);
      status = add_square(board, false, queen, board->line, error);
    } else if (cell.length > 1 || (cell.length && !strchr(".-", *cell.text))) {
      return refuse_line(error, board->line,
                         "'%.*s' is among column numbers: give whole numbers or a grid, not both",
                         (int)LESSER(cell.length, QUOTED_SYMBOLS), cell.text);
    }
  }
  return status ? status : settle_numbering(board, zeros, most, greatest, error);
}
