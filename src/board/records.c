#include "board/records.h"

#include "base/bits.h"
#include "board/refusals.h"
#include "board/symbols.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// A record in the making.
typedef struct {
  RecordSource *source;
  Record *record;
  size_t group_start; // just past the last opening bracket or quote
  size_t filler;      // characters since the last square
  bool has_delimiter, after_comma, finished;
} Draft;

RecordSource records_open(FILE *stream) {
  return (RecordSource){.decoder = decoder_open(stream), .line = 1};
}

void records_close(RecordSource *source) {
  free(source->text);
}

// A line that is hopeless already is refused here, without waiting for an end that may never come.
static nq_status check_length(const RecordSource *source, size_t length, nq_error *error) {
  size_t cells = 0, run = 0;
  for (size_t i = 0; i < length && run <= MOST_GRID_ROWS; i++) {
    run = is_square(source->text[i]) ? run + 1 : 0;
    cells += run == 1;
  }
  if (run > MOST_GRID_ROWS)
    return refuse_size(source->line, MOST_GRID_ROWS, error);
  if (cells > MOST_LISTED_SQUARES)
    return refuse_size(source->line, MOST_LISTED_SQUARES, error);
  if (length >= MOST_RECORD_SYMBOLS)
    return refuse_line(error, source->line, "it is longer than the limit of %d characters",
                       MOST_RECORD_SYMBOLS);
  return NQ_OK;
}

static nq_status grow(RecordSource *source, size_t length, nq_error *error) {
  const nq_status status = check_length(source, length, error);
  if (status)
    return status;
  const size_t room = LESSER(GREATER(2 * source->room, 256), MOST_RECORD_SYMBOLS + 1);
  char *text = realloc(source->text, room);
  if (!text)
    return out_of_memory(error);
  source->text = text;
  source->room = room;
  return NQ_OK;
}

static nq_status append(Draft *draft, char symbol, nq_error *error) {
  Record *record = draft->record;
  const nq_status status =
      record->length + 1 < draft->source->room ? NQ_OK : grow(draft->source, record->length, error);
  if (status)
    return status;
  if (is_square(symbol) ? record->squares++ == 0 : record->length == 0)
    record->line = draft->source->line;
  draft->source->text[record->length++] = symbol;
  draft->has_delimiter |= symbol == ',' || symbol == '|' || symbol == '\t';
  draft->after_comma = symbol == ',' || (symbol == ' ' && draft->after_comma);
  return NQ_OK;
}

// Gives '\n' at the end of the input.
static nq_status next_symbol(Draft *draft, int32_t *point, char *symbol, nq_error *error) {
  RecordSource *source = draft->source;
  *point = decoder_next(&source->decoder);
  source->ended = *point == END_OF_TEXT;
  if (source->ended && ferror(source->decoder.stream))
    return fail(error, NQ_IO_ERROR, "cannot read: %s", strerror(errno));
  *symbol = symbol_of(source->ended ? '\n' : *point);
  if (*symbol == NOT_TEXT)
    return refuse_line(error, source->line, "control character %d: give text in UTF-8 or UTF-16",
                       *point);
  if (++draft->filler > MOST_FILLER)
    return refuse_line(error, source->line,
                       "text without a square runs past the limit of %d "
                       "characters",
                       MOST_FILLER);
  return NQ_OK;
}

static bool is_spreadsheet_error(const char *text) {
  static const char *const errors[] = {"#n/a",   "#ref!", "#div/0!", "#value!",
                                       "#name?", "#num!", "#null!"};
  for (size_t i = 0; i < COUNT_OF(errors); i++)
    if (strncmp(text, errors[i], strlen(errors[i])) == 0)
      return true;
  return false;
}

// Reads to the end of the line. A mark that was meant as a cell must not hide the rest of a board:
// "Q # # #" would become a board of one square, which is a solution.
static nq_status skip_comment(Draft *draft, nq_error *error) {
  const Record *record = draft->record;
  char opening[8] = "";
  size_t kept = 0;
  bool has_prose = false;
  int32_t point = 0;
  for (char symbol = '#'; symbol != '\n';) {
    if (kept + 1 < sizeof opening)
      opening[kept++] = symbol;
    has_prose |= symbol != '#' && !is_separator(symbol) && (is_digit(symbol) || !is_square(symbol));
    const nq_status status = next_symbol(draft, &point, &symbol, error);
    if (status)
      return status;
  }
  if (is_spreadsheet_error(opening))
    return refuse_line(error, draft->source->line, "%s",
                       "a cell holds a spreadsheet's error value");
  if (record->squares && !record->stranger && !has_prose &&
      memchr(draft->source->text, 'Q', record->length))
    return refuse_line(error, record->line, "%s",
                       "'#' begins a comment: write . for an empty square, x for a blocked one");
  return NQ_OK;
}

static void discard(Draft *draft) {
  *draft->record = (Record){.after_gap = draft->record->after_gap};
  draft->group_start = 0;
  draft->has_delimiter = draft->after_comma = false;
}

static void cut(Draft *draft) {
  draft->finished = draft->source->cut_in_this_line = true;
}

// A list in brackets goes on in the next line after a comma.
static bool list_goes_on(const Draft *draft) {
  return draft->source->open_brackets && draft->after_comma;
}

static void end_line(Draft *draft) {
  RecordSource *source = draft->source;
  Record *record = draft->record;
  // A comma after a bracket or quote is no row of blank cells.
  const bool has_cells = record->squares || (draft->has_delimiter && !source->cut_in_this_line);
  if (record->stranger) {
    source->open_brackets = 0;
    draft->finished = true;
  } else if (has_cells) {
    draft->finished = !list_goes_on(draft);
  } else {
    record->after_gap |= !source->cut_in_this_line;
    discard(draft);
    draft->filler = 0;
  }
  draft->finished |= source->ended;
  source->in_quotes = source->cut_in_this_line = false;
  source->line++;
}

// What the innermost brackets or quotes hold.
typedef struct {
  size_t length, squares, digits, commas;
} Group;

static Group close_group(Draft *draft) {
  Group group = {.length = draft->record->length - draft->group_start};
  for (size_t i = draft->group_start; i < draft->record->length; i++) {
    const char symbol = draft->source->text[i];
    group.squares += is_square(symbol);
    group.digits += is_digit(symbol);
    group.commas += symbol == ',';
  }
  draft->group_start = draft->record->length;
  return group;
}

static nq_status open_bracket(Draft *draft, nq_error *error) {
  draft->source->open_brackets++;
  if (!draft->record->squares)
    discard(draft);
  const nq_status status = append(draft, '[', error);
  draft->group_start = draft->record->length;
  return status;
}

static nq_status close_bracket(Draft *draft, nq_error *error) {
  RecordSource *source = draft->source;
  Record *record = draft->record;
  source->open_brackets -= source->open_brackets > 0;
  if (record->length >= 2 && memcmp(source->text + record->length - 2, "[ ", 2) == 0) {
    const nq_status status = append(draft, '.', error); // a square of "[ ][Q][ ][ ]"
    return status ? status : append(draft, ']', error);
  }
  const Group group = close_group(draft);
  const bool is_row = group.commas || (group.squares > 1 && group.digits < group.length);
  if (!record->squares && !(group.commas && source->text[0] == '[')) {
    record->after_gap = source->cut_in_this_line = true;
    discard(draft);
  } else if (is_row) {
    cut(draft);
  } else {
    return append(draft, ']', error);
  }
  return NQ_OK;
}

// Quotes hold either a row or one cell, and a cell may be a number of several digits.
static nq_status take_quote(Draft *draft, nq_error *error) {
  RecordSource *source = draft->source;
  source->in_quotes = !source->in_quotes;
  if (source->in_quotes) {
    if (!draft->record->squares && source->cut_in_this_line && draft->record->length &&
        source->text[0] != '[')
      discard(draft);
    return append(draft, '"', error);
  }
  size_t squares = 0, others = 0;
  for (size_t i = draft->record->length; i > 0 && source->text[i - 1] != '"'; i--) {
    squares += is_square(source->text[i - 1]);
    others += !is_digit(source->text[i - 1]);
  }
  if (squares < 2 || !others)
    return append(draft, '"', error);
  cut(draft);
  return NQ_OK;
}

static nq_status take_symbol(Draft *draft, int32_t point, char symbol, nq_error *error) {
  Record *record = draft->record;
  if (symbol == '\n' || symbol == '#') {
    const nq_status status = symbol == '#' ? skip_comment(draft, error) : NQ_OK;
    end_line(draft);
    return status;
  }
  if (symbol == INVISIBLE)
    return NQ_OK;
  if (record->stranger) // prose runs to the end of its line, whatever it holds
    return append(draft, symbol, error);
  if (is_square(symbol))
    draft->filler = 0;
  else if (symbol == '[')
    return open_bracket(draft, error);
  else if (symbol == ']')
    return close_bracket(draft, error);
  else if (symbol == '"')
    return take_quote(draft, error);
  else if (!is_separator(symbol))
    record->stranger = point;
  return append(draft, symbol, error);
}

nq_status records_next(RecordSource *source, Record *record, nq_error *error) {
  *record = (Record){0};
  Draft draft = {.source = source, .record = record, .finished = source->ended};
  while (!draft.finished) {
    int32_t point = 0;
    char symbol = 0;
    nq_status status = next_symbol(&draft, &point, &symbol, error);
    if (!status)
      status = take_symbol(&draft, point, symbol, error);
    if (status)
      return status;
  }
  if (record->length)
    source->text[record->length] = '\0';
  record->text = source->text;
  return NQ_OK;
}
