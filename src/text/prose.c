// The text round boards: rules, names, titles and statistics.
#include "base/bits.h"
#include "text/notations.h"

// A line of dashes alone may be a row of empty squares, so this takes a corner or Markdown's bars.
bool is_rule(const Record *record) {
  const char *text = record->text;
  return has_only(text, "+=-:| \t") &&
         (strpbrk(text, "+=") || strstr(text, "--|--") || strstr(text, "-- | --") ||
          (strchr(text, ':') && strchr(text, '|')));
}

void take_hints(const char *text, Hints *hints) {
  for (const char *at = text; (at = strchr(at, 'n')); at++)
    if ((at == text || !is_letter(at[-1])) && !match(at, "n = #", &hints->n) &&
        !match(at, "n : #", &hints->n))
      match(at, "n be #", &hints->n);
  if (strchr(text, '[') && strpbrk(text, "=:"))
    hints->blocked = strstr(text, "block");
  hints->is_parameter |= match(text, " letting", NULL) != NULL;
}

typedef struct {
  size_t words, numbers, squares; // the last are such as a3 and 1/2
  bool has_run;                   // of three numbers, or of four squares with a queen
} Census;

static Census census_of(const char *text) {
  Census census = {0};
  size_t numbers = 0, squares = 0;
  bool has_queen = false;
  Cell cell;
  for (Cells cells = cells_of(text, BLANKS_NONE); next_cell(&cells, &cell);) {
    const bool is_row = strspn(cell.text, SQUARES) == cell.length;
    const bool thousands =
        numbers && cell.length == 3 && cell.text[-1] == ',' && is_digit(cell.text[-2]);
    int32_t values[2];
    const char *end =
        match(cell.text + (*cell.text == 'Q' && is_letter(cell.text[1])), "@#", values);
    census.squares += (end && values[1] <= 26) || match(cell.text, "#/#", values);
    census.words += is_letter(cell.text[0]) ? is_letter(cell.text[1]) || cell.text[1] == '='
                                            : *cell.text == ANY_WORD;
    census.numbers += is_number(cell) && !thousands;
    numbers = is_number(cell) ? numbers + !thousands : 0;
    squares = is_row ? squares + cell.length : 0;
    has_queen = is_row && (has_queen || memchr(cell.text, 'Q', cell.length));
    census.has_run |= numbers >= 3 || (has_queen && squares >= 4);
  }
  return census;
}

// Such as "o o X o", in marks that are not ours: it has few kinds, and one of them may be a queen.
static bool is_foreign_row(const char *text) {
  size_t tally[128] = {0}, marks = 0, kinds = 0, lone = 0;
  for (; *text; text++)
    tally[(int)*text] += !is_separator(*text);
  for (char symbol = '!'; symbol <= '~'; symbol++) {
    marks += tally[(int)symbol];
    kinds += tally[(int)symbol] > 0;
    lone +=
        tally[(int)symbol] == 1 && !is_digit(symbol) && !strchr(":=>", symbol) && !tally[ANY_WORD];
  }
  return tally['Q'] && !tally['='] && !tally[':'] ? kinds <= 3 && (marks >= 4 || tally[UNKNOWN])
                                                  : kinds == 2 && lone && marks >= 4;
}

static bool looks_like_board(const char *text) {
  const Census census = census_of(text);
  return census.has_run || (census.numbers >= 3 && census.numbers > census.words + 1) ||
         (census.squares >= 3 && census.squares > census.words) || is_foreign_row(text);
}

bool drop_name(Record *record, bool row_due) {
  char *text = record->text, *body = text + record->length;
  while (body > text && (is_square(body[-1]) || is_separator(body[-1])))
    body--;
  char *bracket = strchr(body, ']') ? NULL : strrchr(body, '[');
  const bool assigned = body > text && strchr(":=", body[-1]),
             is_query = strstr(text, "?-") && !assigned;
  const bool is_atom =
      bracket && bracket > text && is_letter(bracket[-1]) && census_of(bracket).numbers < 4;
  if (is_query)
    *text = '\0'; // a list in a question to Prolog is no answer
  if (is_query || is_atom || (!assigned && !bracket) ||
      (bracket && !assigned && bracket > body &&
       census_of(body).numbers > census_of(bracket).numbers + 1))
    return false;
  body = bracket ? bracket : body;
  const bool is_small_list = assigned && match(body, " [1]", NULL) == text + record->length;
  if (!census_of(body).has_run && !is_small_list &&
      !(row_due && assigned && strpbrk(body, SQUARES)))
    return false;
  const char first = *body;
  *body = '\0';
  const bool name_is_prose = !looks_like_board(text);
  *body = first;
  if (!name_is_prose)
    return false;
  record->length -= (size_t)(body - text);
  if (strpbrk(body, "23456789") && body[record->length - 1] == '.' &&
      is_digit(body[record->length - 2]))
    body[--record->length] = '\0'; // a full stop
  record->text = body;
  *record->stranger = '\0';
  for (record->squares = 0; *body; body++)
    record->squares += is_square(*body);
  return true;
}

nq_status check_prose(const Record *record, nq_error *error) {
  if (!looks_like_board(record->text))
    return NQ_OK;
  return refuse_line(error, record->line,
                     "'%s' is not part of a board, though the line looks like one: write Q, . and "
                     "x, or column numbers, with = or : after a name and # before a comment",
                     record->stranger);
}
