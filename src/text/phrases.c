#include "text/phrases.h"

#include "base/bits.h"

#include <stdlib.h>

enum { MOST_SYMBOLS = 250000000, MOST_FILLER = 1000000 };

// A line that is hopeless already is refused here, without waiting for an end that may never come.
static nq_status grow(Phrases *source, nq_error *error) {
  size_t cells = 0, run = 0;
  for (size_t i = 0; i < source->phrase.length && run <= MOST_GRID_ROWS; i++) {
    run = is_square(source->text[i]) ? run + 1 : 0;
    cells += run == 1;
  }
  const uint64_t line = source->lines_ended + 1;
  if (run > MOST_GRID_ROWS || cells > MOST_LISTED_SQUARES)
    return refuse_size(error, line, run > MOST_GRID_ROWS ? MOST_GRID_ROWS : MOST_LISTED_SQUARES);
  if (source->phrase.length >= MOST_SYMBOLS)
    return refuse_line(error, line, "it is longer than the limit of %d characters", MOST_SYMBOLS);
  source->room = LESSER(GREATER(2 * source->room, 256), MOST_SYMBOLS + 1);
  char *text = realloc(source->text, source->room);
  source->text = text ? text : source->text;
  return text ? NQ_OK : out_of_memory(error);
}

static nq_status append(Phrases *source, char symbol, nq_error *error) {
  Phrase *phrase = &source->phrase;
  const nq_status status = phrase->length + 1 < source->room ? NQ_OK : grow(source, error);
  if (status)
    return status;
  if (is_square(symbol) ? phrase->squares++ == 0 : phrase->length == 0)
    phrase->line = source->lines_ended + 1;
  if (is_square(symbol)) {
    phrase->depth = source->depth;
    source->filler = 0;
  }
  source->text[phrase->length++] = symbol;
  source->text[phrase->length] = '\0';
  return NQ_OK;
}

static nq_status next_symbol(Phrases *source, char *symbol, nq_error *error) {
  Lines *lines = &source->lines;
  while (!source->ended && (!lines->number || source->at >= lines->length + !lines->goes_on)) {
    source->ended = !lines_next(lines, error);
    source->at = 0;
  }
  source->bytes = 1;
  *symbol = '\n';
  if (!source->ended && source->at < lines->length)
    *symbol = symbol_at(lines->text + source->at, &source->bytes);
  source->at += source->bytes;
  if (*symbol == CONTROL)
    return fail(error, NQ_INVALID, "the input " NOT_TEXT);
  if (++source->filler > MOST_FILLER)
    return refuse_line(error, source->lines_ended + 1,
                       "text without a square runs past the limit of %d characters", MOST_FILLER);
  return lines->status;
}

// A mark that was meant as a cell must not hide the rest of a board: "Q # . #" would become a board
// of one square, which is a solution.
static nq_status skip_comment(Phrases *source, nq_error *error) {
  static const char *const errors[] = {"n/a", "ref!", "div/0!", "value!", "name?", "num!", "null!"};
  for (size_t i = 0; i < COUNT_OF(errors); i++)
    if (strncasecmp(source->lines.text + source->at, errors[i], strlen(errors[i])) == 0)
      return refuse_line(error, source->lines_ended + 1, "%s",
                         "a cell holds a spreadsheet's error value");
  const Phrase *phrase = &source->phrase;
  bool is_cell = phrase->squares && !*phrase->stranger;
  nq_status status = NQ_OK;
  for (char symbol = '#'; symbol != '\n' && !status;) {
    is_cell &= symbol && strchr("#Qx.-" SEPARATORS, symbol);
    status = next_symbol(source, &symbol, error);
  }
  if (status || !is_cell || !strchr(source->text, 'Q'))
    return status;
  return refuse_line(error, phrase->line, "%s",
                     "'#' begins a comment: write . for an empty square, x for a blocked one");
}

static void discard(Phrases *source) {
  source->phrase = (Phrase){.after_gap = source->phrase.after_gap, .floor = source->phrase.floor};
  source->group = 0;
}

static nq_status cut(Phrases *source) {
  source->finished = source->cut_in_line = true;
  source->words_in_line |= *source->phrase.stranger != '\0';
  source->in_quotes &= !*source->phrase.stranger;
  return NQ_OK;
}

// A list in brackets goes on in the next line after a comma.
static void end_line(Phrases *source) {
  Phrase *phrase = &source->phrase;
  const char *text = phrase->length ? source->text : "", *last = text + phrase->length;
  while (last > text && (!*last || *last == ' '))
    last--;
  const bool goes_on = source->depth && *last == ',';
  const bool full_stop = phrase->squares == 1 && *last == '.' && source->cut_in_line;
  if (*phrase->stranger && !(full_stop && has_only(text, "." SEPARATORS))) {
    source->finished = !(goes_on && source->group && !source->words_in_group);
    source->depth = goes_on || *last == '[' ? source->depth : 0;
  } else if (phrase->squares ? !full_stop
                             : !source->cut_in_line && (goes_on || strpbrk(text, ",|\t"))) {
    source->finished = !goes_on;
  } else {
    phrase->after_gap |= !source->cut_in_line;
    discard(source);
    source->filler = 0;
  }
  source->finished |= source->ended;
  source->in_quotes = source->cut_in_line = source->words_in_line = false;
  source->lines_ended++;
}

static nq_status close_bracket(Phrases *source, nq_error *error) {
  Phrase *phrase = &source->phrase;
  const char *group = phrase->length ? source->text + source->group : "";
  const bool has_comma = strchr(group, ',');
  const bool opened = source->group && source->text[source->group - 1] == '[';
  source->depth -= source->depth > 0;
  source->group = phrase->length;
  size_t squares = 0;
  for (const char *at = group; *at; at++)
    squares += is_square(*at);
  if (has_comma && *phrase->stranger)
    return cut(source);
  if (opened && strcmp(group, " ") == 0) { // a square of "[ ][Q][ ][ ]"
    const nq_status status = append(source, '.', error);
    return status ? status : append(source, ']', error);
  }
  if (!phrase->squares && !*phrase->stranger && !(has_comma && source->text[0] == '[')) {
    phrase->after_gap = source->cut_in_line = true;
    phrase->floor = LESSER(phrase->floor, source->depth);
    discard(source);
    return NQ_OK;
  }
  const bool is_row = squares > 1 && !has_only(group, DIGITS) && (opened || !*phrase->stranger);
  return has_comma || is_row ? cut(source) : append(source, ']', error);
}

// Quotes hold either a row or one cell, and a cell may be a number of several digits.
static nq_status take_quote(Phrases *source, nq_error *error) {
  const Phrase *phrase = &source->phrase;
  source->in_quotes = !source->in_quotes;
  if (source->in_quotes && !phrase->squares && source->cut_in_line && phrase->length &&
      source->text[0] != '[')
    discard(source);
  size_t squares = 0, others = 0;
  for (size_t i = phrase->length; !source->in_quotes && i > 0 && source->text[i - 1] != '"'; i--) {
    squares += is_square(source->text[i - 1]);
    others += !is_digit(source->text[i - 1]);
  }
  return squares > 1 && others ? cut(source) : append(source, '"', error);
}

// Hashes are the empty squares of "# Q # #", if nothing else stands among them to the line's end.
static bool take_hashes(Phrases *source) {
  char *rest = source->lines.text + source->at;
  const char *before = source->phrase.length ? source->text : "";
  size_t hashes = 1, bytes = 0;
  bool has_queen = strchr(before, 'Q');
  for (const char *at = rest; *at; at += bytes) {
    const char symbol = symbol_at(at, &bytes);
    if (symbol != '#' && symbol != 'Q' && !is_separator(symbol))
      return false;
    hashes += symbol == '#';
    has_queen |= symbol == 'Q';
  }
  if (hashes < 3 || !has_queen || strpbrk(before, ".-"))
    return false;
  while ((rest = strchr(rest, '#')))
    *rest = '.';
  return true;
}

static nq_status take_symbol(Phrases *source, char symbol, nq_error *error) {
  Phrase *phrase = &source->phrase;
  const char *next = source->lines.text + source->at;
  if (symbol == '#' && take_hashes(source))
    symbol = '.';
  if (symbol == '\n' || (symbol == '#' && !(*phrase->stranger && is_digit(*next)))) {
    const nq_status status = symbol == '#' ? skip_comment(source, error) : NQ_OK;
    end_line(source);
    return status;
  }
  if (symbol == ']')
    return close_bracket(source, error);
  if (symbol == '"' && !*phrase->stranger)
    return take_quote(source, error);
  if (symbol == '[') {
    if (!phrase->squares && !*phrase->stranger)
      discard(source);
    source->depth++;
    source->group = phrase->length + 1;
    source->words_in_group = false;
  } else if (symbol && !is_separator(symbol)) {
    // What follows words on their line is more words, unless it begins another list.
    const bool is_remark = source->words_in_line && !source->depth && !source->in_quotes;
    source->words_in_group |= !is_square(symbol);
    if (!*phrase->stranger && (is_remark || !is_square(symbol)))
      memcpy(phrase->stranger, next - source->bytes, LESSER(source->bytes, 7));
  }
  return symbol == INVISIBLE ? NQ_OK : append(source, symbol, error);
}

nq_status phrases_next(Phrases *source, nq_error *error) {
  source->phrase = (Phrase){.floor = source->depth};
  source->group = source->filler = 0;
  nq_status status = NQ_OK;
  char symbol = 0;
  for (source->finished = source->ended; !source->finished && !status;)
    if (!(status = next_symbol(source, &symbol, error)))
      status = take_symbol(source, symbol, error);
  source->phrase.text = source->text;
  return status;
}

void narrow_phrase(Phrase *phrase, const char *start) {
  phrase->text += start - phrase->text;
  phrase->length = strlen(start);
  *phrase->stranger = '\0';
  for (phrase->squares = 0; *start; start++)
    phrase->squares += is_square(*start);
}
