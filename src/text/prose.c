// The text round boards: rules, names, titles and statistics.
#include "base/bits.h"
#include "base/random.h"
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
    const bool is_bound = at >= text + 3 && match(at - 3, "to ", NULL); // "up to n = 8"
    if ((at == text || !is_letter(at[-1])) && *value && strchr(" =:", *value) && !is_bound)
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

// The cells of what follows a name, or stands in brackets.
typedef struct {
  size_t cells, words;
  size_t numbers; // whole ones, with any sign or form: 3, -1, 2.0 and 2.0e+00
  size_t holes;   // for a row without a queen: None, null, NaN, a dot, a dash or a blank
} Entries;

static void add_entry(Entries *entries, Cell cell) {
  static const char *const holes[] = {"", ".", "-", "?", "none", "null", "nil", "nan", "na"};
  const char *digits = cell.text + (*cell.text == '-' || *cell.text == '+');
  const char *point = digits + strspn(digits, DIGITS), *end = cell.text + cell.length;
  const char *fraction = point + (*point == '.'), *exponent = fraction + strspn(fraction, DIGITS);
  entries->cells++;
  for (size_t i = 0; i < COUNT_OF(holes); i++) {
    if (match(cell.text, holes[i], NULL) == end) {
      entries->holes++;
      return;
    }
  }
  const bool is_scaled = exponent < end && match(exponent, "e+", NULL);
  if (point == digits || (exponent < end && !is_scaled))
    entries->words++;
  else
    entries->numbers += is_scaled || fraction + strspn(fraction, "0") >= end;
}

static Entries entries_of(const char *text, size_t length, char delimiter) {
  Entries entries = {0};
  Cell cell;
  for (RowCells cells = {.at = text, .end = text + length, .delimiter = delimiter};
       next_cell(&cells, &cell);) {
    const bool is_thousands = cell.length && cell.text > text + 1 && cell.text[-1] == ',' &&
                              is_digit(cell.text[-2]) && strspn(cell.text, DIGITS) == 3;
    if (!is_thousands)
      add_entry(&entries, cell);
  }
  return entries;
}

// Whether some part of the text, between names and brackets, is mostly a list of columns.
static bool has_list(const char *text) {
  for (const char *part = text, *end = text; *end; part = end + 1) {
    end = part + strcspn(part, ":=[]");
    while (*end == ':' && end > part && is_digit(end[-1]) && is_digit(end[1])) // a time of day
      end += 1 + strcspn(end + 1, ":=[]");
    const bool in_brackets = part > text && part[-1] == '[';
    const Entries entries = entries_of(part, (size_t)(end - part), in_brackets ? ',' : 0);
    const bool is_long = in_brackets ? entries.cells >= 3 : entries.cells >= 4 && entries.numbers;
    const size_t allowed_words = entries.numbers >= 3 ? 1 : 0;
    if (is_long && 2 * (entries.numbers + entries.holes) >= entries.cells &&
        entries.words <= allowed_words)
      return true;
  }
  return false;
}

uint64_t name_of(const Phrase *phrase) {
  const size_t length = strcspn(phrase->text, ":=[");
  uint64_t name = 0;
  for (size_t i = 0; i < length && phrase->text[length]; i++)
    name = is_letter(phrase->text[i]) ? scramble(name + (uint64_t)phrase->text[i]) : name;
  return name;
}

bool is_stub(const Phrase *phrase) {
  const char *rest = phrase->text + strcspn(phrase->text, ":=[");
  rest += strspn(rest, ":=");
  const Entries entries = entries_of(rest, strlen(rest), 0);
  const size_t filled = entries.numbers + entries.holes;
  const bool is_list = strchr(rest, ']') || (strchr(rest, '[') && entries.cells);
  return (is_list && !entries.words) || (filled >= 2 && 2 * filled > entries.cells);
}

// Such as "24?3", or a FEN of which two ranks or more are sound.
static bool is_damaged_word(const char *text) {
  size_t slashes = 0, ranks = 0;
  for (const char *at = text; *at;) {
    const size_t length = strcspn(at, "/" SEPARATORS);
    ranks += length > 1 && strspn(at, DIGITS "Q") == length && memchr(at, 'Q', length);
    slashes += at[length] == '/';
    at += length + (at[length] != '\0');
  }
  return (slashes >= 3 && ranks >= 2) ||
         (strlen(text) >= 4 && has_only(text, DIGITS "?") && strpbrk(text, DIGITS));
}

static bool looks_like_board(const char *text) {
  const Census census = census_of(text);
  return census.has_run || (census.numbers >= 3 && census.numbers > census.words + 1) ||
         (census.squares >= 3 && census.squares > census.words) || is_foreign_row(text) ||
         has_list(text) || is_damaged_word(text) || begins_like_list(text);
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
  return body && (census_of(body).has_run || has_list(body)) ? body : NULL;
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
  return refuse_line(
      error, phrase->line,
      "'%s' is not part of a board, though the line looks like one: write Q for a "
      "queen, . for an empty square and x for a blocked one, or column numbers, with "
      "= or : after a name and # before a comment",
      phrase->stranger);
}
