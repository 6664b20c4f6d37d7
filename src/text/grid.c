// A board drawn row by row, with or without a frame and labels.
#include "base/bits.h"
#include "text/notations.h"

typedef struct {
  size_t cells, shortest, longest;
  bool framed;
} Shape;

static Shape shape_of(RowCells cells) {
  Shape shape = {.shortest = SIZE_MAX, .framed = cells.delimiter == '|'};
  size_t last_length = 0;
  for (Cell cell; next_cell(&cells, &cell); last_length = cell.length) {
    shape.framed &= shape.cells++ > 0 || !cell.length;
    shape.shortest = LESSER(shape.shortest, cell.length);
    shape.longest = GREATER(shape.longest, cell.length);
  }
  shape.framed &= last_length == 0;
  return shape;
}

int32_t dashed_width(const Phrase *phrase) {
  if (!phrase->squares || !has_only(phrase->text, "-" SEPARATORS))
    return -1;
  const Shape shape = shape_of(cells_of(phrase->text, BLANKS_INNER));
  if (shape.longest == 1)
    return (int32_t)shape.cells;
  return phrase->squares == shape.longest ? (int32_t)shape.longest : 0;
}

void take_stars(Phrase *phrase) {
  if (*phrase->stranger != '*' || !has_only(phrase->text, "*Q" SEPARATORS) ||
      !strchr(phrase->text, 'Q'))
    return;
  for (char *star = phrase->text; (star = strchr(star, '*'));)
    *star = '.';
  narrow_phrase(phrase, phrase->text);
}

// A number is also a column, a queen or an empty square, so the rest of a first row must show that
// it is a label.
static bool shows_label(const char *rest, int32_t label, int32_t heading) {
  const char *zero = strchr(rest, '0'), *bar = match(rest, " |", NULL);
  const bool has_empties = strpbrk(rest, ".-") || strstr(rest, "| |") || strstr(rest, "|   |");
  if (strchr(rest, 'Q') && strlen(rest) > 3 && (label > 1 || (has_empties && !zero)))
    return true;
  return (heading && shape_of(cells_of(rest, BLANKS_NONE)).cells == (size_t)heading) ||
         (label > 1 && zero && strchr(zero + 1, '0') && strchr(rest, '1')) ||
         (bar && (strstr(bar, ". .") || strstr(bar, "- -") || strstr(bar, "0 0")));
}

// Returns what follows the number or letter at the start, or NULL. Letters count from 2, so
// that none is taken for a square.
static const char *skip_label(const char *text, int32_t *label) {
  const char *rest = match(text, " #", label);
  if (!rest && (rest = match(text, " @", label)))
    *label = is_square(rest[-1]) ? -1 : *label + 1;
  return rest && *label >= 0 && (!*rest || strchr(" \t,|", *rest)) ? rest : NULL;
}

// As in "0100, 0001, 1000, 0010", where the first row would pass for a number.
static bool has_joined_rows(const char *text) {
  const Shape shape = shape_of(cells_of(text, BLANKS_NONE));
  return shape.cells > 1 && shape.shortest == shape.cells && shape.longest == shape.cells;
}

Label take_label(const Grid *open, Phrase *phrase, int32_t heading) {
  if ((open && !open->labelled) || has_joined_rows(phrase->text))
    return (Label){0};
  char *text = phrase->text, *end = text + phrase->length, *last = end;
  while (last > text && last[-1] == ' ')
    last--;
  while (last > text && !is_separator(last[-1]))
    last--;
  int32_t left = -1, right = -1;
  const char *bar = match(text, " |", NULL), *rest = skip_label(bar ? bar : text, &left);
  left = rest ? left : -1;
  rest = rest ? rest + (*rest == ',' || *rest == '\t') : text;
  // A last 0 or 1 is a square, unless the row has its queen.
  if (last > rest && skip_label(last, &right) && (left < 0 ? is_digit(*last) : left == right) &&
      (right > 1 || strchr(rest, 'Q')))
    end = last - (last[-1] == ',' || last[-1] == '\t');
  const Label label = {left < 0 ? right : left, left >= 0, *end != '\0'};
  const char kept = *end;
  *end = '\0';
  if (is_label(label) && has_only(rest, "01Qx.-" SEPARATORS) &&
      (open || shows_label(rest, label.value, label.left ? heading : 0))) {
    narrow_phrase(phrase, rest);
    return label;
  }
  *end = kept;
  return (Label){0};
}

void reconsider_label(Grid *grid, Board *board, const Phrase *phrase) {
  if (grid->rows != 1 || !grid->labelled || grid->label.value != 0 ||
      strpbrk(phrase->text, "123456789"))
    return;
  grid->labelled = false;
  grid->width += grid->label.left + grid->label.right;
  board->n += grid->label.left + grid->label.right;
  shift_squares(board, 0, grid->label.left);
}

static nq_status begin_row(Grid *grid, Board *board, Shape row, uint64_t line, nq_error *error) {
  // Blank cells may prove to be only spacing, so the caller's limit waits for a square.
  const int32_t limit = grid->blank ? MOST_GRID_ROWS : LESSER(board->largest_n, MOST_GRID_ROWS);
  const int32_t width = (int32_t)row.cells, squares = width - (row.framed ? 2 : 0);
  if (squares > limit)
    return refuse_size(error, line, limit);
  if (grid->rows && width != grid->width)
    return refuse_line(error, line,
                       "the row has %d squares, but the row on line %" PRIu64 " has %d", squares,
                       board->line, board->n);
  grid->width = width;
  grid->framed = row.framed && (grid->framed || !grid->rows);
  board->n = width - (grid->framed ? 2 : 0);
  if (++grid->rows > board->n)
    return refuse_line(error, line,
                       "one row too many for the board on line %" PRIu64
                       ", which is %d wide: a board is square, and a blank line ends it",
                       board->line, board->n);
  return board->n > limit ? refuse_size(error, line, limit) : NQ_OK;
}

nq_status add_row(Grid *grid, Board *board, const Phrase *phrase, Label label, nq_error *error) {
  const uint64_t line = phrase->line;
  if (!grid->rows) {
    *grid = (Grid){
        .draws_empties = strpbrk(phrase->text, ".-0"), .labelled = is_label(label), .blank = true};
    board->line = line;
  }
  grid->step = grid->rows == 1 ? (label.value > grid->label.value ? 1 : -1) : grid->step;
  if (grid->rows && grid->rows < board->n && grid->labelled &&
      (!is_label(label) || label.value != grid->label.value + grid->step))
    return refuse_line(error, line, "the row's label does not follow on from line %" PRIu64,
                       board->line);
  grid->label = label;
  grid->blank &= phrase->squares == 0;
  RowCells cells = cells_of(phrase->text, grid->draws_empties ? BLANKS_INNER : BLANKS_ALL);
  Shape shape = shape_of(cells);
  const bool joined = shape.longest > 1; // then each cell is a row, and none is blank
  if (joined)
    shape = shape_of(cells = cells_of(phrase->text, BLANKS_NONE));
  if (!grid->rows) {
    grid->spaced = !joined;
    grid->tabbed = cells.delimiter == '\t';
    grid->ones = shape.cells == phrase->squares && !joined && !strpbrk(phrase->text, "Qx.-0");
  }
  if (joined && shape.cells > 1 && (shape.shortest != shape.cells || shape.longest != shape.cells))
    return refuse_line(error, line,
                       "%zu groups of up to %zu squares are neither a row nor a board: separate "
                       "all the squares of a row, or none, and draw each empty one",
                       shape.cells, shape.longest);
  nq_status status = joined ? NQ_OK : begin_row(grid, board, shape, line, error);
  Cell cell;
  for (int32_t column = 1; !status && next_cell(&cells, &cell); column++) {
    if (joined)
      status = begin_row(grid, board, (Shape){.cells = cell.length}, line, error);
    for (int32_t i = 0; i < (int32_t)cell.length && !status; i++)
      if (cell.text[i] == 'Q' || cell.text[i] == '1' || cell.text[i] == 'x')
        status = add_square(board, cell.text[i] == 'x',
                            (nq_square){grid->rows, joined ? i + 1 : column}, line, error);
  }
  return status;
}

nq_status finish_grid(const Grid *grid, Board *board, nq_error *error) {
  const int32_t lacking = board->n - grid->rows;
  const int32_t band = grid->rows_before_gap;
  const int32_t abreast = band > 3 && board->n % band == 0 ? board->n / band : 0;
  if (abreast > 1 && board->queens.count == (size_t)abreast * (size_t)board->n)
    return refuse_line(error, board->line, "%s",
                       "boards stand side by side: put them one below another");
  if (grid->ones && grid->rows == 1) { // no grid followed, so these were column numbers
    for (size_t i = 0; i < board->queens.count; i++)
      board->queens.items[i] = (nq_square){(int32_t)i + 1, 1};
    return NQ_OK;
  }
  if (lacking > grid->spare_rows)
    return refuse_line(
        error, board->line, "the board has %d row%s of %d squares: it must be square%s", grid->rows,
        grid->rows == 1 ? "" : "s", board->n,
        grid->rows > 3 && lacking >= grid->rows ? ", and boards cannot stand side by side" : "");
  shift_squares(board, lacking, grid->framed ? -1 : 0);
  board->line = lacking ? grid->spare_line : board->line;
  return NQ_OK;
}
