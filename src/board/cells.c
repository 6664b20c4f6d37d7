#include "board/cells.h"

#include "base/bits.h"
#include "board/refusals.h"
#include "board/symbols.h"

#include <string.h>

CellCursor cells_of(const Record *record, Blanks blanks) {
  CellCursor cursor = {.at = record->text, .end = record->text + record->length};
  if (blanks != BLANKS_ALL) {
    while (cursor.at < cursor.end && is_separator(*cursor.at))
      cursor.at++;
    while (cursor.at < cursor.end && is_separator(cursor.end[-1]))
      cursor.end--;
  }
  const char *delimiter = blanks == BLANKS_ALL ? "|,\t" : blanks == BLANKS_INNER ? "|," : "";
  while (*delimiter && !memchr(cursor.at, *delimiter, (size_t)(cursor.end - cursor.at)))
    delimiter++;
  cursor.delimiter = *delimiter;
  return cursor;
}

bool next_cell(CellCursor *cursor, Cell *cell) {
  *cell = (Cell){cursor->at, 0};
  while (cursor->at < cursor->end && is_separator(*cursor->at)) {
    if (*cursor->at++ != cursor->delimiter)
      continue;
    if (!cursor->field_used)
      return true;
    cursor->field_used = false;
  }
  cell->text = cursor->at;
  while (cursor->at < cursor->end && !is_separator(*cursor->at))
    cursor->at++;
  cell->length = (size_t)(cursor->at - cell->text);
  const bool ends_blank = cursor->delimiter && !cursor->field_used;
  cursor->field_used = true;
  return cell->length || ends_blank;
}

static bool is_made_of(Cell cell, bool (*belongs)(char)) {
  for (size_t i = 0; i < cell.length; i++)
    if (!belongs(cell.text[i]))
      return false;
  return cell.length > 0;
}

bool cell_is_number(Cell cell) {
  return is_made_of(cell, is_digit);
}

// The length of the 12 in "12.00", or 0 if the cell has another form.
static size_t whole_part(Cell cell) {
  const size_t digits = strspn(cell.text, "0123456789");
  const bool has_point = digits > 0 && cell.text[digits] == '.';
  const bool padded = digits > 1 && cell.text[0] == '0';
  return has_point && !padded && digits + 1 + strspn(cell.text + digits + 1, "0") == cell.length
             ? digits
             : 0;
}

void drop_zero_fractions(Record *record) {
  size_t cells = 0;
  Cell cell;
  for (CellCursor cursor = cells_of(record, BLANKS_NONE); next_cell(&cursor, &cell); cells++)
    if (!whole_part(cell))
      return;
  if (cells < 2) // "1.00" alone is a row of four squares
    return;
  for (CellCursor cursor = cells_of(record, BLANKS_NONE); next_cell(&cursor, &cell);) {
    const size_t digits = whole_part(cell);
    memset(record->text + (cell.text - record->text) + digits, ' ', cell.length - digits);
    record->squares -= cell.length - digits;
  }
}

// It takes three different letters, since "oQoo" and "BWQW" are rows in some other notation.
static bool is_word(Cell cell) {
  uint32_t letters = 0;
  for (size_t i = 0; i < cell.length; i++) {
    if (cell.text[i] == ANY_WORD)
      return true;
    if (cell.text[i] >= 'a' && cell.text[i] <= 'z' && cell.text[i] != 'x')
      letters |= 1U << (cell.text[i] - 'a');
  }
  return bit_count(letters) >= 3;
}

static bool is_size_label(const char *text) {
  return strstr(text, "n=") || strstr(text, "n =");
}

// The 2 of "board:2". A time of day has no label.
static Cell without_label(Cell cell) {
  for (size_t i = 0; i < cell.length && !is_digit(cell.text[0]); i++)
    if (cell.text[i] == ':' || cell.text[i] == '=')
      return (Cell){cell.text + i + 1, cell.length - i - 1};
  return cell;
}

// Words, and nothing that could be a board or a row of one.
static bool is_title(const Record *record) {
  size_t words = is_size_label(record->text), numbers = 0, numbers_on_end = 0, squares_on_end = 0;
  bool has_queen = false;
  Cell cell;
  for (CellCursor cursor = cells_of(record, BLANKS_NONE); next_cell(&cursor, &cell);) {
    words += is_word(cell);
    cell = without_label(cell);
    const bool is_number = cell_is_number(cell), is_row = is_made_of(cell, is_square);
    numbers += is_number;
    numbers_on_end = is_number ? numbers_on_end + 1 : 0;
    squares_on_end = is_row ? squares_on_end + cell.length : 0;
    has_queen = is_row && (has_queen || memchr(cell.text, 'Q', cell.length));
    if (numbers_on_end >= 3 || (has_queen && squares_on_end >= 4))
      return false;
  }
  return words > 0 && numbers <= words + 1;
}

// A line of dashes alone is a row of empty squares, so a rule needs a corner or Markdown's bars.
static bool is_rule(const Record *record) {
  const char *text = record->text;
  if (strspn(text, "+=-:| \t") != record->length)
    return false;
  return strpbrk(text, "+=") || strstr(text, "--|--") || strstr(text, "-- | --") ||
         (strchr(text, ':') && strchr(text, '|'));
}

static nq_status refuse_stranger(const Record *record, nq_error *error) {
  char name[16];
  if (record->stranger < 0x80)
    snprintf(name, sizeof name, "'%c'", record->stranger);
  else
    snprintf(name, sizeof name, "U+%04X", (unsigned)record->stranger);
  return refuse_line(error, record->line,
                     "%s is not part of a board: write Q, . and x, or column numbers, and put # "
                     "before a comment",
                     name);
}

nq_status classify_record(const Record *record, RecordKind *kind, nq_error *error) {
  if (is_rule(record))
    *kind = RECORD_RULE;
  else if (!record->stranger)
    *kind = strpbrk(record->text, "23456789") ? RECORD_COLUMNS : RECORD_SQUARES;
  else if (is_title(record))
    *kind = RECORD_TITLE;
  else
    return refuse_stranger(record, error);
  return NQ_OK;
}
