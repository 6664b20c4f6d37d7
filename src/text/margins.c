// Gives each record to the notation, less the totals, headers and labels that stand round boards.
#include "text/board.h"

static bool row_is_due(const Reader *reader) {
  return reader->notation == &GRID && reader->board.rows && reader->board.rows < reader->board.n;
}

// A puzzle's squares are one board, in which a number alone may be what is left of a square.
static bool adds_up(const Reader *reader) {
  return reader->reading.is_puzzle && reader->notation == &SQUARES;
}

// It may be a time, Python's True, a total, the next board's number or, at first, a size.
static bool take_lone_number(Reader *reader, const Token *number) {
  const char *text = number->text;
  const bool is_row = reader->notation == &GRID && strlen(text) > 1 && has_only(text, "01") &&
                      (*text == '0' || strlen(text) == (size_t)reader->last_n);
  if (!(number->kind & (NUMBER | FRACTION)) || is_row || row_is_due(reader) || adds_up(reader) ||
      (reader->notation == &ONE_A_LINE && !reader->layout))
    return false;
  if (reader->board.rows)
    finish_board(reader);
  const uint64_t value = (uint64_t)number->value;
  const bool is_board = value == 1 && !reader->boards && !reader->lone_numbers &&
                        !reader->is_counted && reader->stated_n <= 1 &&
                        (!reader->record->tabular || number->wrapping == '[');
  const bool is_small = value < 100 || (value < 1000 && strpbrk(text, "456789")); // and no board
  const bool is_count = reader->boards ? value - reader->boards <= 1 && !reader->lone_numbers
                                       : is_small && reader->lone_numbers < 2;
  if (number->kind == FRACTION || isalpha(*text) || (is_count && !is_board))
    return ++reader->lone_numbers;
  if (!text[1] && !is_board)
    refuse(reader, reader->record->line, "a lone %s is no board, nor the number of boards", text);
  return false;
}

// Three or more cells that count up from 0 or 1 after the same letters: "1 2 3 4" or "c0,c1,c2".
static bool counts_up(Span cells) {
  const size_t letters = strcspn(cells.first->text, DIGITS);
  int32_t next = cells.first->text[letters] == '1';
  for (const Token *cell = cells.first; cell < cells.end; cell++) {
    Token number = {.text = cell->text + strnlen(cell->text, letters)};
    if (strncmp(cell->text, cells.first->text, letters) != 0 || !*number.text ||
        classify_word(&number) != NUMBER || number.value != next++)
      return false;
  }
  return length_of(cells) >= 3;
}

// Above columns, numbers are a header only if the rows have labels, or if they are R's "[,1] [,2]".
static bool take_header(Reader *reader, Span cells) {
  const Record *record = reader->record;
  const Token *first = cells.first;
  const bool is_grid = reader->notation == &GRID;
  if (kinds_of(record->name) & (SIGN | OPEN) ||
      (reader->reading.is_puzzle && reader->records && first->kind == CHESS)) // may be constraints
    return false;
  if (length_of(cells) == 1) // as above a grid without spaces, or above R's vector
    return is_grid ? strlen(first->text) > 2 && strstr(DIGITS, first->text) && *first->text <= '1'
                   : !reader->records && is_one_of(first, "x V1");
  if (!(is_grid || reader->notation == &COLUMNS) || !counts_up(cells))
    return false;
  const bool is_sure = reader->layout ? record->tabular : first->wrapping == '[' && first[1].before;
  if (!is_grid && first->kind == NUMBER && !is_sure) {
    reader->header_line = record->tabular && !reader->boards ? record->line : reader->header_line;
    return false;
  }
  if (!row_is_due(reader))
    finish_board(reader);
  reader->stated_n = (int32_t)length_of(cells);
  return reader->labels_are_sure = true;
}

static int32_t label_of(const Token *cell) {
  const bool is_letter = isalpha(*cell->text) && !cell->text[1];
  return cell->kind == NUMBER ? cell->value : is_letter ? *cell->text : -1;
}

// A grid's labels start anywhere, and go up or down by one. Others count up from 0 or 1.
static Span take_labels(Reader *reader, Span cells) {
  const bool left = reader->layout & LEFT, right = reader->layout & RIGHT;
  const int32_t label = label_of(left ? cells.first : cells.end - 1), step = label - reader->label;
  const bool is_grid = reader->notation == &GRID;
  const bool follows =
      is_grid ? row_is_due(reader) && abs(step) == 1 : reader->label_line && step == 1;
  const bool starts =
      is_grid ? !row_is_due(reader) : label <= 1 && (!reader->label_line || reader->gap);
  if (label < 0 || !(follows || starts) || length_of(cells) <= (size_t)left + right ||
      (right && label != label_of(cells.end - 1)))
    refuse(reader, reader->record->line, "%s", "the row's label does not follow on from the last");
  reader->labels_are_sure |= follows;
  reader->label = label;
  reader->label_line = reader->record->line;
  return (Span){cells.first + left, cells.end - right};
}

static void take_cells(Reader *reader, Span cells) {
  const Record *record = reader->record;
  const Span filled = without_outer_blanks(cells);
  const bool is_grid = reader->notation == &GRID, has_labels = reader->layout & (LEFT | RIGHT);
  if (!(reader->layout & (BLANKS | FRAME))) {
    cells = filled;
  } else if (reader->layout & FRAME && length_of(cells) > 1) {
    cells.first += cells.first->kind == BLANK && cells.first->before == '|';
    cells.end -= cells.end[-1].kind == BLANK && cells.end[-1].before == '|';
  }
  const bool is_spacing = !length_of(cells) || (record->is_rule && (!is_grid || has_labels));
  if (is_spacing || (length_of(filled) && take_header(reader, filled)) ||
      (length_of(cells) == 1 && take_lone_number(reader, cells.first))) {
    reader->reading.skipped_lines += length_of(cells) && (!is_grid || reader->lone_numbers);
    reader->gap = true;
    return;
  }
  if (reader->reading.is_puzzle && record->role == BLOCKED && record->kinds == NUMBER &&
      reader->notation != &SQUARES)
    refuse(reader, record->line, "%s", "give blocked squares as x in a grid, or as block(2,5)");
  if (has_labels)
    cells = take_labels(reader, cells);
  if (!reader->status)
    reader->notation->take(reader, cells);
  reader->gap &= record->is_rule;
  reader->records += !reader->status && !record->is_rule;
  reader->lone_numbers = 0;
}

void take_record(Reader *reader, const Record *record) {
  reader->record = record;
  reader->gap |= record->after_gap;
  if (record->after_prose && !adds_up(reader))
    finish_board(reader);
  if (adds_up(reader) && record->stated_n && reader->stated_n &&
      record->stated_n != reader->stated_n)
    refuse(reader, record->line, "%s", "a second size stands before it: give only one board");
  reader->stated_n = record->stated_n ? record->stated_n : reader->stated_n;
  if (record->is_last)
    finish_board(reader);
  // A ; or | divides square brackets, as in "[3 1 4 2; 2 4 1 3]".
  const char *dividers = record->is_list && *record->name.end[-1].text == '[' ? ";|" : "";
  const Span body = record->body;
  for (Span part = body; part.first < body.end && !reader->status; part.first = part.end) {
    part.end = *dividers ? part.first + 1 : body.end;
    while (part.end < body.end && !is_in(part.end->before, dividers))
      part.end++;
    take_cells(reader, part);
    reader->gap |= part.end == body.end && part.first > body.first;
  }
}
