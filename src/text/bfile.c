#include "text/bfile.h"

#include "text/lines.h"
#include "text/symbols.h"

#include <ctype.h>

#define GAPS " \t,;:=|\"'"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

typedef struct {
  nq_terms *terms;
  size_t count;   // of the terms so far, with those that are passed over
  bool more_due;  // a line of terms has ended with a comma
  int32_t offset; // from an entry's %O line, or -1
} TermsReader;

// All that matters is ASCII, and a web page's no-break spaces.
static void keep_ascii(char *text) {
  char *out = text;
  for (size_t bytes; *text; text += bytes) {
    const char symbol = symbol_at(text, &bytes);
    if (symbol == ' ' || is_digit(symbol))
      *out++ = symbol;
    else if (symbol != INVISIBLE)
      *out++ = (char)(bytes == 1 && symbol != CONTROL ? *text : '?');
  }
  *out = '\0';
}

// The first of our sequences that the line names, as A000170 or b000170.txt.
static void take_name(const char *text, SequenceNamer name_of, nq_terms *terms) {
  for (; *text && !terms->named; text++) {
    for (nq_sequence sequence = 0; strchr("Aab", *text) && name_of(sequence); sequence++) {
      if (strncmp(text + 1, name_of(sequence) + 1, 6) == 0 && !is_digit(text[7])) {
        terms->named = 1;
        terms->sequence = sequence;
      }
    }
  }
}

// Passes over a spreadsheet's ".0" or ",00". Three zeros might be a group of thousands.
static const char *skip_zero_fraction(const char *text, const char *points) {
  const size_t zeros = *text && strchr(points, *text) ? strspn(text + 1, "0") : 0;
  return zeros > 0 && zeros != 3 ? text + 1 + zeros : text;
}

// Reads a value such as 14200, 14,200, 14 200 or 14200.0, whose groups may be parted by one of
// `marks`. Returns what follows it, or NULL.
static const char *read_value(const char *text, const char *marks, nq_uint128 *value) {
  char digits[2 * PIECE_BYTES + 1];
  size_t length = strspn(text, DIGITS);
  memcpy(digits, text, length);
  text += length;
  const char mark = *text;
  const bool grouped =
      length && length <= 3 && mark && strchr(marks, mark) && strncmp(text + 1, "000", 3) != 0;
  for (; grouped && *text == mark && strspn(text + 1, DIGITS) == 3; text += 4, length += 3)
    memcpy(digits + length, text + 1, 3);
  digits[length] = '\0';
  text = skip_zero_fraction(text, strchr(marks, ',') ? ".," : ".");
  return strchr(GAPS "]}", *text) && nq_parse(digits, value) == NQ_OK ? text : NULL;
}

// Where "1, 1, 0, 0, 2" begins, also in brackets or after "A000170", or NULL. The first terms are
// small, unlike the groups of "16,14,772,512".
static const char *find_terms(const char *text, bool is_due) {
  int32_t values[4];
  const char *rest = match(text, " A# ", values);
  text = rest ? rest + strspn(rest, ",:=") : text;
  text += strspn(text, " \t\"[{");
  const bool begins = match(text, "# , # , # , #", values) && values[2] < 100;
  return begins || (is_due && is_digit(*text)) ? text : NULL;
}

// The readers of a line return what is wrong with it, or NULL.
static const char *read_line_of_terms(TermsReader *reader, const char *text, bool cut_short) {
  reader->terms->unnumbered = 1;
  while (is_digit(*text) && reader->count < NQ_MAX_TERMS &&
         !(cut_short && has_only(text, DIGITS))) {
    text = read_value(text, "", &reader->terms->values[reader->count]);
    if (!text)
      return "give each term as a whole number, with every digit";
    reader->terms->known[reader->count++] = 1;
    const char *next = match(text, " , ", NULL);
    reader->more_due = next && !*next;
    if (!next)
      break;
    text = next;
  }
  for (const char *at = text; reader->count == NQ_MAX_TERMS && *at; at++)
    reader->terms->later_terms += is_digit(*at) && !is_digit(at[1]);
  text += strspn(text, " \t.?,;\"]}");
  const bool ends = !*text || *text == '(' || cut_short || reader->count == NQ_MAX_TERMS;
  return ends ? NULL : "put a comma between terms";
}

// What parts the index from the value cannot part the value's groups, unless quotes shield it.
static const char *group_marks(const char *gap, const char *field) {
  const char *separator = gap + strspn(gap, " \"'");
  if (field[-1] != '"' && separator == field)
    return ",.'_";
  return field[-1] != '"' && *separator == ',' ? ". '_" : ",. '_";
}

// Whether a line has two numbers that stand alone, or one and no word. The numbers of dates, times,
// ranges and names do not stand alone.
static bool looks_like_term(const char *text) {
  int numbers = 0;
  bool has_word = false;
  for (const char *at = text; *at;) {
    const size_t length = strspn(at, LETTERS DIGITS "./:-_"), letters = strspn(at, LETTERS);
    const char *digits = at + (*at == '-');
    int32_t value = 0;
    const char *end = match(digits, "#", &value);
    const bool is_joined = end && end + 1 < at + length && is_digit(end[strspn(end, "./:-_")]) &&
                           !(*end == '.' && is_digit(end[1]));
    const bool is_year = has_word && value >= 1900 && value <= 2100;
    numbers += end && !is_joined && !is_year;
    has_word |= letters > 1;
    at += length ? length : 1;
  }
  return numbers > (has_word ? 1 : 0) && !strstr(text, " to ");
}

static const char *read_term(TermsReader *reader, const char *text) {
  text += strspn(text, GAPS);
  if (!strpbrk(text, LETTERS DIGITS))
    return NULL;                                                      // a table's rule
  const char *name_end = text + (isalpha((unsigned char)*text) != 0); // of "a(8) = 92" or "n=8 92"
  name_end += strspn(name_end, " ");
  const bool is_named = name_end > text && *name_end && strchr("([=", *name_end);
  int32_t index = 0;
  const char *digits_end = match(is_named ? name_end + 1 : text, " #", &index);
  const char *gap = skip_zero_fraction(digits_end ? digits_end : text, ".");
  gap += is_named && (*gap == ')' || *gap == ']');
  const char *field = gap + strspn(gap, GAPS);
  const bool numbered = digits_end && strchr(GAPS, *gap);
  // As in "8 queens and more" and "n = 8 queens", but not in "8 NaN" or "a(8) = NaN".
  const bool has_words = strpbrk(field + strcspn(field, " "), LETTERS) ||
                         (is_named && gap + strspn(gap, " ") == field);
  const bool has_prose = !numbered || (!is_digit(*field) && has_words);
  if ((!reader->count || reader->terms->unnumbered) && has_prose && !looks_like_term(text))
    return NULL; // a title or a header
  if (reader->terms->unnumbered)
    return "numbers follow the line of terms: end it with a comma if it goes on";
  if (!numbered || !*field)
    return "give an index and a value, or begin a comment with #";
  reader->count++;
  reader->terms->later_terms += index >= NQ_MAX_TERMS;
  if (index >= NQ_MAX_TERMS)
    return NULL;
  nq_uint128 value, *kept = &reader->terms->values[index];
  const char *rest = read_value(field, group_marks(gap, field), &value);
  if (!rest)
    return "give the value as a whole number, with every digit";
  rest += strspn(rest, GAPS);
  if (*rest && !isalpha((unsigned char)*rest)) // words are a remark, but a number is ambiguous
    return "give two columns, with one index and one value a line, as --format bfile does";
  if (reader->terms->known[index] && memcmp(kept, &value, sizeof value) != 0)
    return "an earlier line gives this index another value";
  reader->terms->known[index] = 1;
  *kept = value;
  return NULL;
}

// Of an entry in the OEIS's internal form, only the terms and the offset matter.
static const char *read_line(TermsReader *reader, const char *text, bool cut_short) {
  int32_t values[2];
  if (match(text, "%O A# #", values))
    reader->offset = values[1];
  const bool is_tagged = text[0] == '%', has_terms = is_tagged && text[1] && strchr("STU", text[1]);
  if (is_tagged && !has_terms)
    return NULL;
  const bool is_due = reader->more_due || has_terms;
  const char *list =
      !reader->count || reader->more_due ? find_terms(has_terms ? text + 2 : text, is_due) : NULL;
  return list ? read_line_of_terms(reader, list, cut_short) : read_term(reader, text);
}

static void number_terms(nq_terms *terms, size_t offset) {
  for (size_t index = NQ_MAX_TERMS; index-- > 0;) {
    terms->later_terms += terms->known[index] && index + offset >= NQ_MAX_TERMS;
    terms->known[index] = index >= offset && terms->known[index - offset];
    terms->values[index] = terms->known[index] ? terms->values[index - offset] : (nq_uint128){0};
  }
  terms->unnumbered = 0;
}

// What lies past a line's first piece can only be a comment, or terms too large to count.
nq_status read_bfile(FILE *stream, SequenceNamer name_of, nq_terms *terms, nq_error *error) {
  Lines lines = {.stream = stream};
  TermsReader reader = {.terms = terms, .offset = -1};
  bool is_text = true;
  for (bool begins = true;
       lines_next(&lines, error) && (is_text = strlen(lines.text) == lines.length);
       begins = !lines.goes_on) {
    if (!begins)
      continue;
    keep_ascii(lines.text);
    if (!reader.count)
      take_name(lines.text, name_of, terms);
    lines.text[strcspn(lines.text, "#")] = '\0';
    const char *remedy = read_line(&reader, lines.text, lines.goes_on);
    reader.more_due &= !lines.goes_on;
    for (char *tab = lines.text; remedy && (tab = strchr(tab, '\t'));)
      *tab = ' ';
    if (remedy)
      return refuse_line(error, lines.number, "cannot read '%.60s': %s", lines.text, remedy);
  }
  if (terms->unnumbered && reader.offset >= 0)
    number_terms(terms, (size_t)reader.offset);
  if (!is_text)
    return fail(error, NQ_INVALID, "the input " NOT_TEXT);
  if (lines.status || reader.count)
    return lines.status;
  return fail(error, NQ_INVALID, "this is not a b-file: give plain text with lines such as '8 92'");
}
