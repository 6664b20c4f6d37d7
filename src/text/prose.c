// The text round boards: rules, names, titles and statistics.
#include "text/notations.h"

// A line of dashes alone may be a row of empty squares, so this takes a corner or Markdown's bars.
bool is_rule(const Phrase *phrase) {
  const char *text = phrase->text;
  return has_only(text, "+=-:| \t") &&
         (strpbrk(text, "+=") || strstr(text, "--|--") || strstr(text, "-- | --") ||
          (strchr(text, ':') && strchr(text, '|')));
}

bool is_numbered_title(const char *text) {
  int32_t values[2];
  const char *end = match(text, " #.# ", values);
  end = end ? end : match(text, " # x # ", values);
  if (end)
    return !*end && strpbrk(text, "23456789");
  const size_t dashes = strspn(text, "-");
  end = dashes > 1 && text[dashes] == ' ' ? match(text + dashes, " # -", values)
                                          : match(text, " #] ", values);
  return end && has_only(end, dashes ? "- " : "");
}

void take_hints(const char *text, Hints *hints) {
  for (const char *at = text; (at = strchr(at, 'n')); at++) {
    const char *value = match(at, "n be", NULL) ? at + 4 : at + 1 + strspn(at + 1, " \"");
    if ((at == text || !is_letter(at[-1])) && (*value == ' ' || *value == '=' || *value == ':'))
      match(value + 1, " #", &hints->n);
  }
  if (strchr(text, '[') && strpbrk(text, "=:"))
    hints->blocked = strstr(text, "block");
  hints->is_parameter |= match(text, " letting", NULL) != NULL;
}

typedef struct {
  size_t words, numbers, squares; // the last are such as a3, 1/2, false and np.int64(3)
  bool has_run;                   // of three numbers, or of four squares with a queen
} Census;

static Census census_of(const char *text) {
  Census census = {0};
  size_t numbers = 0, marks = 0; // on end
  bool has_queen = false;
  Cell cell;
  for (RowCells cells = cells_of(text, BLANKS_NONE); next_cell(&cells, &cell);) {
    const char *at = cell.text + (*cell.text == '<');
    const size_t digits = strspn(at, DIGITS);
    const bool is_number = digits && at + digits + (at[digits] == '>') == cell.text + cell.length;
    const bool is_row = strspn(at, SQUARES) == cell.length;
    const bool is_thousands = numbers && cell.length == 3 && at[-1] == ',' && is_digit(at[-2]);
    int32_t values[2];
    const bool is_chess = (match(at, "@#", values) || match(at, "Q@#", values)) && values[1] <= 26;
    const bool is_foreign =
        match(at, "true", NULL) || match(at, "false", NULL) || match(at, "np.int", NULL);
    census.squares += is_chess || is_foreign || match(at, "#/#", values);
    census.words += *at == ANY_WORD || (!is_chess && !is_foreign &&
                                        (match(at, "@@", values) || match(at, "@=", values)));
    census.numbers += is_number && !is_thousands;
    numbers = is_number ? numbers + !is_thousands : 0;
    marks = is_row ? marks + cell.length : 0;
    has_queen = is_row && (has_queen || memchr(at, 'Q', cell.length));
    census.has_run |= numbers >= 3 || (has_queen && marks >= 4);
  }
  return census;
}

// Such as "o o X o" or "*Q**": its marks are of few kinds, and one may be a queen.
static bool is_foreign_row(const char *text) {
  size_t tally[128] = {0}, marks = 0, kinds = 0;
  for (const char *at = text; *at; at++) {
    marks += !is_separator(*at);
    kinds += !is_separator(*at) && tally[(int)*at]++ == 0;
  }
  if (strpbrk(text, ":=>23456789") || tally[ANY_WORD])
    return false;
  if (tally['Q'])
    return kinds <= 3 && (marks >= 4 || tally[UNKNOWN]);
  const size_t first = tally[(int)text[strspn(text, SEPARATORS)]];
  return kinds == 2 && marks >= 4 && !tally['1'] && (first == 1 || first == marks - 1);
}

static bool looks_like_board(const char *text) {
  const Census census = census_of(text);
  return census.has_run || (census.numbers >= 3 && census.numbers > census.words + 1) ||
         (census.squares >= 3 && census.squares > census.words) || is_foreign_row(text);
}

// Where the last list in brackets begins, or else what follows = or :. NULL if neither has a board.
static char *find_body(const Phrase *phrase, bool row_due) {
  char *text = phrase->text, *tail = text + phrase->length;
  while (tail > text && (is_square(tail[-1]) || is_separator(tail[-1])))
    tail--;
  const bool assigned = tail > text && strchr(":=", tail[-1]);
  const char *after_one = match(tail, " [1]", NULL); // the solution for n = 1
  if (assigned && ((after_one && has_only(after_one, ",. ")) ||
                   (row_due && strpbrk(tail, "Qx.-0") && !strpbrk(tail, "23456789"))))
    return tail;
  char *bracket = strchr(tail, ']') ? NULL : strrchr(tail, '[');
  if (bracket && bracket > text && is_letter(bracket[-1]) && census_of(bracket).numbers == 3)
    return NULL; // an atom with a third number
  char *body = bracket ? bracket : assigned ? tail : NULL;
  return body && census_of(body).has_run ? body : NULL;
}

bool drop_name(Phrase *phrase, bool row_due) {
  char *body = find_body(phrase, row_due);
  if (!body)
    return false;
  const char first = *body;
  *body = '\0';
  const bool is_question = strstr(phrase->text, "?-") && !strchr(phrase->text, '='); // to Prolog
  if (is_question)
    return false; // and what is left of it is prose
  const bool is_name = !looks_like_board(phrase->text);
  *body = first;
  if (!is_name)
    return false;
  char *last = phrase->text + phrase->length - 1; // a full stop or a semicolon may end the sentence
  const bool is_stop = strchr(body, '.') == last && strpbrk(body, "23456789");
  if (is_stop || (last[-1] == ']' && strchr(",.", *last)))
    *last = '\0';
  narrow_phrase(phrase, body);
  return true;
}

nq_status check_prose(const Phrase *phrase, nq_error *error) {
  if (!*phrase->stranger || !looks_like_board(phrase->text))
    return NQ_OK;
  return refuse_line(error, phrase->line,
                     "'%s' is not part of a board, though the line looks like one: write Q, . and "
                     "x, or column numbers, with = or : after a name and # before a comment",
                     phrase->stranger);
}
