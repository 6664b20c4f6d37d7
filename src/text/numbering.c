// Numbers that stand round boards and might be taken for them: a heading above a grid or a table,
// a first column that counts the lines, and a counter on a line of its own.
#include "base/bits.h"
#include "board/validity.h"
#include "text/reader.h"

#include <stdlib.h>

// How many cells count up from 0 or 1, each after the same letter if `file` is given.
static int32_t count_titles(RowCells cells, int32_t *file) {
  int32_t count = 0, first = 0, values[2] = {0};
  for (Cell cell; next_cell(&cells, &cell); count++) {
    if (match(cell.text, file ? "@#" : "#", values + !file) != cell.text + cell.length)
      return 0;
    first = count ? first : values[1];
    if (first > 1 || values[1] != first + count || (count && file && values[0] != *file))
      return 0;
    if (file)
      *file = values[0];
  }
  return count > 2 && count <= MOST_GRID_ROWS ? count : 0;
}

static Heading heading_of(const Phrase *phrase, bool lettered) {
  RowCells cells = cells_of(phrase->text, lettered ? BLANKS_NONE : BLANKS_INNER);
  const int32_t length = (int32_t)(cells.end - cells.at);
  Heading heading = {.line = phrase->line,
                     .spaced = lettered || length < 2 || !is_digit(cells.at[1]),
                     .may_touch = lettered || has_only(phrase->text, DIGITS " \t|"),
                     .tabular = !phrase->depth &&
                                (strpbrk(phrase->text, ",\t|") || strstr(phrase->text, "  "))};
  if (length > 2 && length < 10 &&
      strncmp(cells.at, &DIGITS[*cells.at == '1'], (size_t)length) == 0)
    heading.n = length;
  else
    heading.n = count_titles(cells, lettered ? &heading.file : NULL);
  Cell title; // of a column that numbers the lines
  if (lettered && !heading.n && next_cell(&cells, &title) && !strpbrk(phrase->text, ":=") &&
      strcspn(title.text, DIGITS) >= title.length)
    heading.n = count_titles(cells, &heading.file);
  return heading;
}

static bool labels_grid(const BoardReader *reader, Heading heading) {
  const Grid *grid = &reader->grid;
  return grid->rows && !grid->blank && heading.n == reader->board.n &&
         (grid->labelled || (heading.may_touch && heading.spaced == grid->spaced));
}

bool take_heading(BoardReader *reader, const Phrase *phrase, bool lettered) {
  if (row_is_due(reader) || (lettered && (reader->list.count || phrase->depth)))
    return false;
  const Heading heading = heading_of(phrase, lettered);
  if (!heading.n)
    return false;
  Heading below = heading;
  below.may_touch &= !phrase->after_gap && phrase->line <= reader->last_line + 2;
  const bool is_below = labels_grid(reader, below);
  end_board(reader);
  reader->heading = is_below ? (Heading){0} : heading;
  return true;
}

void end_heading(BoardReader *reader) {
  const Heading heading = reader->heading;
  reader->heading.n = 0;
  if (!heading.n || labels_grid(reader, heading))
    return;
  if (heading.file > heading.n) { // so they are no chess squares
    reader->reading->skipped_lines++;
    return;
  }
  Board board = {.n = heading.n, .largest_n = reader->board.largest_n, .line = heading.line};
  for (int32_t row = 1; row <= heading.n && !reader->halted; row++)
    proceed(reader, add_square(&board, false, (nq_square){row, heading.file ? heading.file : row},
                               heading.line, reader->error));
  pass_on(reader, &board);
  board_release(&board);
}

static const char *after_first_cell(const char *text) {
  Cell cell;
  RowCells cells = cells_of(text, BLANKS_NONE);
  next_cell(&cells, &cell);
  return cells.at;
}

typedef enum { UNREADABLE, FAULTY, SOLVED } Sense;

static Sense sense_of(BoardReader *reader, const char *text) {
  Board board = {.largest_n = reader->board.largest_n};
  nq_status status = read_columns(&board, text, NULL);
  const nq_position position = {
      .n = board.n, .queens = board.queens.items, .queen_count = board.queens.count};
  status = status ? status : check_position(&position, false, NULL);
  board_release(&board);
  if (status == NQ_NO_MEMORY)
    proceed(reader, out_of_memory(reader->error));
  return status == NQ_OK ? SOLVED : status == NQ_NO_SOLUTION ? FAULTY : UNREADABLE;
}

// A heading of the board's width is the table's if it has letters, or if the lines are numbered.
static void pass_on_columns(BoardReader *reader, const char *text, uint64_t line) {
  const Numbering *numbering = &reader->numbering;
  Heading *heading = &reader->heading;
  const size_t width = numbering->cells - numbering->counts;
  if ((size_t)heading->n == width && !reader->grid.rows && (heading->file || numbering->counts)) {
    reader->reading->skipped_lines++;
    heading->n = 0;
  } else if ((size_t)heading->n == width && heading->tabular && !reader->boards &&
             !reader->grid.rows && sense_of(reader, text) == SOLVED) {
    refuse(reader, heading->line, "%s",
           "the line may be a header, or a board that is no solution: put # before a header");
  }
  end_board(reader);
  reader->board.line = line;
  if (proceed(reader,
              read_columns(&reader->board, numbering->counts ? after_first_cell(text) : text,
                           reader->error)))
    pass_on(reader, &reader->board);
}

static void pass_on_held(BoardReader *reader) {
  char *held = reader->numbering.held;
  reader->numbering.held = NULL;
  pass_on_columns(reader, held, reader->numbering.held_line);
  free(held);
}

void end_numbering(BoardReader *reader) {
  const Numbering *numbering = &reader->numbering;
  if (!numbering->held)
    return;
  if (sense_of(reader, numbering->held) != SOLVED &&
      sense_of(reader, after_first_cell(numbering->held)) == SOLVED)
    refuse(reader, numbering->held_line,
           "the first %d may be a column, or number a solution: write %d: for a number",
           numbering->first, numbering->first);
  pass_on_held(reader);
}

static void hold(BoardReader *reader, const Phrase *phrase) {
  end_list(reader);
  if (reader->grid.rows)
    end_grid(reader);
  reader->numbering.held_line = phrase->line;
  reader->numbering.held = malloc(phrase->length + 1);
  if (reader->numbering.held)
    memcpy(reader->numbering.held, phrase->text, strlen(phrase->text) + 1);
  else
    proceed(reader, out_of_memory(reader->error));
}

// Solutions may begin with 0, 1 and 2 by chance, so a line that is one has no number.
void take_columns(BoardReader *reader, const Phrase *phrase) {
  Numbering *numbering = &reader->numbering;
  const char *text = phrase->text, *rest = after_first_cell(text);
  size_t cells = 0;
  Cell cell;
  for (RowCells all = cells_of(text, BLANKS_INNER); next_cell(&all, &cell);)
    cells++;
  int32_t first = -1;
  if (match(text + strspn(text, SEPARATORS), "#", &first) != rest)
    first = -1;
  const bool is_alike = cells == numbering->cells, follows = first == numbering->first + 1;
  if (numbering->held && is_alike) {
    numbering->counts = follows && sense_of(reader, text) != SOLVED &&
                        (sense_of(reader, rest) == SOLVED ||
                         sense_of(reader, after_first_cell(numbering->held)) == SOLVED);
    pass_on_held(reader);
  }
  end_numbering(reader);
  const bool may_begin =
      (first == 0 || first == 1) && cells > 4 && (!is_alike || numbering->counts);
  if (numbering->counts && is_alike && !follows && !may_begin)
    refuse(reader, phrase->line, "the lines are numbered, but %d does not follow %d", first,
           numbering->first);
  *numbering = (Numbering){.cells = cells, .first = first, .counts = numbering->counts && follows};
  if (!numbering->counts && may_begin && sense_of(reader, rest) != UNREADABLE)
    hold(reader, phrase);
  else
    pass_on_columns(reader, text, phrase->line);
}

static void pass_on_counted(BoardReader *reader) {
  reader->counter.line = 0;
  if (reader->counter.held.n)
    pass_on(reader, &reader->counter.held);
}

// With no second counter, a 1 was the solution for n = 1, unless the size has been stated.
void end_counter(BoardReader *reader) {
  const uint64_t line = reader->counter.line;
  if (!line)
    return;
  reader->counter.line = 0;
  if (reader->counter.first == 0)
    refuse(reader, line, "%s", LONE_SQUARE);
  if (reader->hints.n > 1 && reader->counter.held.n)
    reader->reading->skipped_lines++;
  else
    pass_on(reader, &(Board){.n = 1, .line = line, .queens = {&(nq_square){1, 1}, 1, 1}});
  pass_on_counted(reader);
}

bool take_counter(BoardReader *reader, const Phrase *phrase) {
  Counter *counter = &reader->counter;
  int32_t value = 0;
  const char *end = match(phrase->text, " #", &value);
  if (!end || !has_only(end, " \t,\"") || phrase->depth || row_is_due(reader) ||
      (phrase->squares > 1 && match(phrase->text, " 0", NULL)))
    return false;
  const bool is_first = !reader->boards && !counter->line && !reader->grid.rows &&
                        !reader->list.count && !reader->heading.n && !reader->numbering.held;
  if (is_first && value <= 1) {
    *counter = (Counter){.first = value, .line = phrase->line, .held = counter->held};
    return true;
  }
  if (!counter->line && !counter->counts)
    return false;
  end_board(reader);
  if (counter->held.n > 1 && value == counter->first + 1) {
    counter->counts = true;
    reader->reading->skipped_lines++;
    pass_on_counted(reader);
  }
  end_counter(reader);
  const bool counts =
      counter->counts && (uint64_t)value == reader->boards + (uint64_t)counter->first;
  reader->reading->skipped_lines += counts;
  return counts;
}
