// A grid or a list of squares is passed on only when what follows shows that nothing is left over.
#include "base/bits.h"
#include "text/notations.h"

#include <stdlib.h>

// "1 2 3 4", which is a board unless it stands next to a grid.
typedef struct {
  int32_t n;
  uint64_t line;
  bool spaced, touches;
} Heading;

typedef struct {
  Reading *reading;
  nq_error *error;
  Board board;
  Grid grid;
  List list;
  Hints hints;
  uint64_t boards, last_line; // the last line that gave a board or was skipped
  bool stopped, after_gap;    // nothing but spacing has come since the last row or board
  bool had_number;            // alone on a line, and taken for prose
  int32_t rows_before_gap;    // of the open grid, before the first gap inside it; or 0
  Heading heading;
  struct { // lines of dashes just before
    int32_t rows, width;
  } dashes;
} Reader;

nq_status add_square(Board *board, bool blocked, nq_square square, uint64_t line, nq_error *error) {
  Squares *squares = blocked ? &board->blocked : &board->queens;
  if (squares->count == MOST_LISTED_SQUARES)
    return refuse_line(error, line, "the board passes the limit of %d queens or blocked squares",
                       MOST_LISTED_SQUARES);
  if (squares->count == squares->room) {
    const size_t room = LESSER(GREATER(2 * squares->room, 32), MOST_LISTED_SQUARES);
    nq_square *items = realloc(squares->items, room * sizeof *items);
    if (!items)
      return out_of_memory(error);
    *squares = (Squares){items, squares->count, room};
  }
  squares->items[squares->count++] = square;
  return NQ_OK;
}

void shift_squares(Board *board, int32_t down, int32_t right) {
  for (size_t i = 0, queens = board->queens.count; i < queens + board->blocked.count; i++) {
    nq_square *square = i < queens ? &board->queens.items[i] : &board->blocked.items[i - queens];
    *square = (nq_square){square->row + down, square->column + right};
  }
}

static void clear(Board *board) {
  board->n = 0;
  board->queens.count = board->blocked.count = 0;
}

static void pass_on(Reader *reader, const Board *board) {
  const nq_position position = {board->n,
                                board->line,
                                board->queens.items,
                                board->queens.count,
                                board->blocked.items,
                                board->blocked.count};
  if (!reader->stopped)
    reader->stopped = reader->reading->on_position(&position, reader->reading->context) != 0;
  reader->boards++;
  reader->hints = (Hints){0};
}

static nq_status end_list(Reader *reader) {
  List *list = &reader->list;
  const nq_square *pairs = list->board.queens.items;
  bool are_boards =
      list->certain && list->most == 2 && list->count == list->board.queens.count && !*list->name;
  for (size_t i = 0; i < list->count && are_boards; i++)
    are_boards = pairs[i].row && pairs[i].column && !list->worded;
  for (size_t i = 0; i < list->count && are_boards; i++) { // "2 1" is two rows' columns
    nq_square queens[] = {{1, pairs[i].row}, {2, pairs[i].column}};
    pass_on(reader, &(Board){.n = 2,
                             .line = LESSER(list->board.line + i, list->line),
                             .queens = {queens, 2, 2}});
  }
  const bool is_list = list->certain && !are_boards;
  const nq_status status =
      is_list ? finish_list(list, reader->hints, reader->reading->is_puzzle, reader->error) : NQ_OK;
  if (!status && list->board.n)
    pass_on(reader, &list->board);
  else if (is_list)
    reader->reading->skipped_lines += 1 + list->line - list->board.line;
  clear(&list->board);
  *list = (List){.board = list->board};
  return status;
}

static bool grid_is_full(const Reader *reader) {
  const int32_t spare_rows = reader->rows_before_gap ? 0 : reader->grid.spare_rows;
  return reader->grid.rows && reader->grid.rows + spare_rows >= reader->board.n;
}

// A spreadsheet writes an empty line as ",,,", which is a row only if a board grows out of it.
static bool is_only_spacing(const Reader *reader) {
  return reader->grid.blank && (reader->grid.tabbed || !grid_is_full(reader));
}

static bool labels_grid(const Reader *reader, int32_t n, bool spaced, bool touches) {
  const Grid *grid = &reader->grid;
  return grid->rows && n == reader->board.n &&
         (grid->labelled || (touches && spaced == grid->spaced));
}

static nq_status end_board(Reader *reader) {
  nq_status status = reader->list.count ? end_list(reader) : NQ_OK;
  Board *board = &reader->board, *diagonal = &reader->list.board;
  if (reader->heading.n &&
      !labels_grid(reader, reader->heading.n, reader->heading.spaced, reader->heading.touches)) {
    for (diagonal->line = reader->heading.line; diagonal->n < reader->heading.n && !status;
         diagonal->n++)
      status = add_square(diagonal, false, (nq_square){diagonal->n + 1, diagonal->n + 1}, 0,
                          reader->error);
    if (!status)
      pass_on(reader, diagonal);
    clear(diagonal);
  }
  const int32_t band = reader->rows_before_gap; // of several boards side by side
  if (!status && band > 3 && !reader->grid.framed && board->n % band == 0 && band < board->n &&
      board->queens.count == (size_t)(board->n / band * board->n))
    status = refuse_line(reader->error, board->line, "%s",
                         "boards stand side by side: put them one below another");
  if (!status && reader->grid.rows && !is_only_spacing(reader) &&
      !(status = finish_grid(&reader->grid, board, reader->error)))
    pass_on(reader, board);
  clear(board);
  reader->grid = (Grid){0};
  reader->heading.n = reader->rows_before_gap = 0;
  return status;
}

static nq_status skip(Reader *reader, const Record *record) {
  reader->reading->skipped_lines += record->line != reader->last_line;
  return NQ_OK;
}

static nq_status take_prose(Reader *reader, const Record *record) {
  const Grid *grid = &reader->grid;
  nq_status status = check_prose(record, reader->error);
  if (!status && reader->list.count && record->line == reader->list.line) {
    if (strchr(record->text, '[') && strchr(record->text, ','))
      reader->list.doubt_line = record->line;
    return NQ_OK;
  }
  if (status)
    return status;
  if (grid->rows && !grid_is_full(reader) && !grid->blank && !grid->ones && !reader->after_gap)
    return refuse_line(reader->error, record->line,
                       "text inside the board on line %" PRIu64 ": put # before a comment",
                       reader->board.line);
  skip(reader, record);
  status = end_board(reader);
  take_hints(record->text, &reader->hints);
  if (strchr(record->text, '[') && strchr(record->text, ','))
    reader->hints.doubt_line = record->line;
  return status;
}

static nq_status take_whole_board(Reader *reader, const Record *record, const char *fen) {
  Board *board = &reader->board;
  nq_status status = end_board(reader);
  if (status || reader->stopped)
    return status;
  board->line = record->line;
  status = fen ? read_fen(board, fen, reader->error) : read_columns(board, record, reader->error);
  if (!status)
    pass_on(reader, board);
  clear(board);
  return status;
}

static nq_status take_heading(Reader *reader, const Record *record, int32_t n) {
  const bool spaced = !is_digit(cells_of(record->text, BLANKS_NONE).at[1]);
  const bool below = grid_is_full(reader) && labels_grid(reader, n, spaced, !record->after_gap);
  const nq_status status = end_board(reader);
  reader->heading = (Heading){below ? 0 : n, record->line, spaced, false};
  return status;
}

// "0" is a solution with columns from 0, and also a grid without a queen. "Q   " may be a row of a
// larger board, drawn with spaces.
static bool is_doubtful_square(const Record *record) {
  return record->squares == 1 && !strpbrk(record->text, ",|\t[\"") &&
         (strchr(record->text, '0') || strstr(record->text, "  "));
}

static nq_status take_row(Reader *reader, const Record *record, int32_t label) {
  Grid *grid = &reader->grid;
  nq_status status = NQ_OK;
  if (!grid->rows && is_doubtful_square(record))
    return refuse_line(reader->error, record->line, "%s",
                       "a lone 0, or a square among spaces, is ambiguous: write Q for a queen and "
                       ". for each empty square");
  if (reader->list.certain || (grid_is_full(reader) && (reader->after_gap || grid->blank)) ||
      (is_only_spacing(reader) && (strpbrk(record->text, ".-0") || reader->after_gap) &&
       !grid->framed))
    status = end_board(reader);
  if (status || reader->stopped)
    return status;
  if (grid_is_full(reader) && reader->rows_before_gap) {
    *grid = (Grid){.rows = reader->rows_before_gap}; // that gap ended a board that lacks rows
    return end_board(reader);
  }
  if (reader->after_gap && !reader->rows_before_gap)
    reader->rows_before_gap = grid->rows;
  const bool first = !grid->rows;
  reader->heading.touches |= first && !record->after_gap;
  status = add_row(grid, &reader->board, record, label, reader->error);
  if (first && label < 0 && reader->dashes.width == reader->board.n)
    grid->spare_rows = reader->dashes.rows;
  return !status && first && grid->rows > 1 ? end_board(reader) : status;
}

// Dashes are a row if the open grid needs one of their width, and otherwise a rule.
static nq_status take_dashes(Reader *reader, const Record *record, int32_t width) {
  const Grid *grid = &reader->grid;
  if (grid->rows && grid->rows < width && width == reader->board.n && !grid->labelled &&
      !grid->framed) {
    const nq_status status = take_row(reader, record, -1);
    reader->after_gap = false;
    return status;
  }
  reader->dashes.rows = 1 + (width == reader->dashes.width ? reader->dashes.rows : 0);
  reader->dashes.width = width;
  reader->after_gap = true;
  if (width && !strpbrk(record->text, "|,\"[") && !(grid->rows && !grid_is_full(reader)))
    skip(reader, record);
  if (reader->dashes.rows != width || (grid->rows && !grid_is_full(reader)))
    return reader->list.certain ? end_board(reader) : NQ_OK;
  const nq_status status = end_board(reader); // the dashes are a whole board
  reader->dashes.rows = 0;
  if (status || width > reader->board.largest_n)
    return status ? status
                  : (nq_status)refuse_size(reader->error, record->line, reader->board.largest_n);
  pass_on(reader,
          &(Board){.n = width, .line = record->line + 1 - LESSER((uint64_t)width, record->line)});
  return NQ_OK;
}

// Pairs of 0 and 1 may be the rows of a grid, so they are taken as both until a later pair tells.
static nq_status take_square(Reader *reader, const Record *record, const Found *found) {
  List *list = &reader->list;
  nq_status status = list->count && !list_goes_on(list, record, found) ? end_list(reader) : NQ_OK;
  const bool certain = list->certain || *record->stranger || found->name.length ||
                       reader->hints.blocked || found->square.row > 1 || found->square.column > 1;
  if (!status && !certain) {
    status = take_row(reader, record, -1);
  } else if (!status && !list->certain) {
    const List held = *list;
    list->count = 0;
    if (held.count && reader->grid.rows == (int32_t)held.count)
      reader->grid = (Grid){0};
    status = reader->heading.n || reader->grid.rows ? end_board(reader) : NQ_OK;
    clear(&reader->board);
    list->count = held.count;
  }
  if (!list->count)
    take_hints(record->text, &reader->hints);
  list->certain = certain;
  return status ? status : add_to_list(list, record, found, reader->hints, reader->error);
}

// A number alone on a line is prose if it is the total so far, a time, or the first thing of all.
static nq_status is_stray_number(Reader *reader, const Record *record, bool *stray) {
  int32_t values[2];
  const char *end = match(record->text, " #.# ", values);
  *stray = end && !*end && strpbrk(record->text, "23456789");
  end = match(record->text, " # ", values);
  if (!end || *end || values[0] < 2 || match(record->text, " 0", NULL) ||
      (reader->grid.rows && !grid_is_full(reader)))
    return NQ_OK;
  const nq_status status = end_board(reader);
  *stray = (uint64_t)values[0] == reader->boards ||
           (!reader->boards && !reader->had_number && values[0] < 100 &&
            strpbrk(record->text, "3456789"));
  reader->had_number = true;
  return status;
}

static nq_status take_text(Reader *reader, Record *record) {
  const Grid *grid = &reader->grid;
  const bool row_due = grid->rows && !grid_is_full(reader);
  const char *fen = *record->stranger && strchr(record->text, '/') ? find_fen(record->text) : NULL;
  if (fen)
    return take_whole_board(reader, record, fen);
  if (!*record->stranger)
    tidy_numbers(record);
  Found found = {0};
  nq_status status = NQ_OK;
  while (!status && next_square(record, &reader->list, &found))
    status = take_square(reader, record, &found);
  if (found.at)
    return status;
  if (*record->stranger && drop_name(record, row_due))
    tidy_numbers(record);
  const int32_t heading = *record->stranger || row_due ? 0 : heading_width(record);
  if (heading)
    return take_heading(reader, record, heading);
  const int32_t label =
      take_label(grid, &reader->board, record, grid->rows ? 0 : reader->heading.n);
  bool stray = *record->stranger;
  if (!stray && label < 0)
    status = is_stray_number(reader, record, &stray);
  if (status || stray)
    return status ? status : take_prose(reader, record);
  if (label < 0 && strpbrk(record->text, "23456789"))
    return take_whole_board(reader, record, NULL);
  return take_row(reader, record, label);
}

static nq_status take_record(Reader *reader, Record *record) {
  const Grid *grid = &reader->grid;
  reader->after_gap |= record->after_gap;
  const bool solved = grid_is_full(reader) && reader->board.queens.count >= (size_t)grid->rows;
  const bool blank = !record->squares && !*record->stranger;
  const int32_t dashes = dashed_width(record);
  // Blank cells are no row of a grid that draws its empty squares, or that has all its queens.
  if (is_rule(record) || (blank && (grid->draws_empties || solved))) {
    reader->after_gap = true;
    if (!blank && !strpbrk(record->text, "+|"))
      skip(reader, record);
    return reader->list.certain ? end_board(reader) : NQ_OK;
  }
  if (dashes >= 0)
    return take_dashes(reader, record, dashes);
  const nq_status status = take_text(reader, record);
  reader->last_line = record->line;
  reader->after_gap = false;
  reader->dashes.rows = 0;
  return status;
}

nq_status read_boards(FILE *stream, Reading *reading, nq_error *error) {
  flockfile(stream);
  Records source = {.lines.stream = stream};
  const Board empty = {.largest_n = reading->largest_n};
  Reader reader = {.reading = reading, .error = error, .board = empty, .list.board = empty};
  nq_status status = NQ_OK;
  do {
    status = records_next(&source, error);
    if (!status)
      status = source.record.length ? take_record(&reader, &source.record) : end_board(&reader);
  } while (!status && !reader.stopped && source.record.length);
  funlockfile(stream);
  free(source.text);
  free(reader.board.queens.items);
  free(reader.board.blocked.items);
  free(reader.list.board.queens.items);
  free(reader.list.board.blocked.items);
  if (status || reader.boards)
    return reader.stopped ? NQ_OK : status;
  return fail(error, NQ_INVALID, "there is no board in the input%s",
              reading->skipped_lines ? ", whose lines were all taken for prose" : "");
}
