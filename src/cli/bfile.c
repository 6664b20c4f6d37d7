#include "cli/bfile.h"

#include "cli/result.h"
#include "cli/values.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define DIGITS "0123456789"
#define SEPARATORS " \t,;:=|\"'"

enum { LINE_ROOM = 1024 }; // what lies beyond can only be a comment, or a term too large to count

typedef struct {
  FILE *stream;
  uint64_t line_number, bytes, terms;
  bool utf16, binary, after_return;
  char line[LINE_ROOM];
} Reader;

// All that matters in a b-file is ASCII, so UTF-16 needs only its zero bytes dropped.
static int next_character(Reader *reader) {
  for (int c; (c = getc(reader->stream)) != EOF;) {
    const bool mark = reader->bytes++ < 3 && c && strchr("\xEF\xBB\xBF\xFE\xFF", c);
    reader->utf16 |= mark && c == 0xFF;
    if (c == 0 && !reader->utf16) {
      reader->binary = true;
      break;
    }
    if (!mark && c != 0 && c != 0xC2)
      return c == 0xA0 ? ' ' : c; // a web page's no-break space is A0, or C2 A0
  }
  return EOF;
}

// A line may end with LF, CR LF or CR.
static bool next_line(Reader *reader) {
  size_t length = 0;
  int c = next_character(reader);
  if (c == '\n' && reader->after_return)
    c = next_character(reader);
  for (; c != EOF && c != '\n' && c != '\r'; c = next_character(reader))
    if (length < LINE_ROOM - 1)
      reader->line[length++] = (char)c;
  reader->line[length] = '\0';
  reader->after_return = c == '\r';
  reader->line_number++;
  return !reader->binary && (c != EOF || length > 0);
}

// Passes over a spreadsheet's ".0" or ",00". Three zeros might be a group of thousands.
static const char *skip_zero_fraction(const char *text, const char *points) {
  const size_t zeros = *text && strchr(points, *text) ? strspn(text + 1, "0") : 0;
  return zeros > 0 && zeros != 3 ? text + 1 + zeros : text;
}

static bool ends_field(char c) {
  return c == '\0' || strchr(SEPARATORS, c);
}

// Reads a value such as 14200, 14,200, 14 200 or 14200.0, in which `separator` cannot take part.
// Returns what follows it, or NULL.
static const char *read_value(const char *text, char separator, nq_uint128 *value) {
  char digits[LINE_ROOM];
  size_t length = strspn(text, DIGITS);
  memcpy(digits, text, length);
  text += length;
  const char mark = *text;
  const bool grouped = length > 0 && length <= 3 && mark && mark != separator &&
                       strchr(",. '_", mark) && strncmp(text + 1, "000", 3) != 0;
  for (; grouped && *text == mark && strspn(text + 1, DIGITS) == 3; text += 4, length += 3)
    memcpy(digits + length, text + 1, 3);
  digits[length] = '\0';
  text = skip_zero_fraction(text, separator == ',' ? "." : ".,");
  return ends_field(*text) && nq_parse(digits, value) == NQ_OK ? text : NULL;
}

// What parts the two fields, given the gap between them. Quotes shield the value from it.
static char separator_in(const char *gap, size_t length) {
  if (length > 0 && gap[length - 1] == '"')
    return '"';
  const size_t blanks = strspn(gap, " \"'");
  return *(blanks < length ? gap + blanks : " ");
}

static bool has_words(const char *text) {
  while (*text && !isalnum((unsigned char)*text))
    text++;
  return *text != '\0';
}

static ExitCode refuse_line(const Reader *reader, const BFile *bfile, const char *remedy) {
  return complain(EXIT_USAGE, "%s, line %" PRIu64 ": cannot read '%.60s': %s", bfile->name,
                  reader->line_number, reader->line, remedy);
}

static ExitCode read_term(Reader *reader, BFile *bfile) {
  reader->line[strcspn(reader->line, "#")] = '\0';
  const char *text = reader->line + strspn(reader->line, SEPARATORS);
  if (!has_words(text))
    return EXIT_DONE;
  const size_t index_length = strspn(text, DIGITS);
  const char *gap = skip_zero_fraction(text + index_length, ".");
  const size_t gap_length = strspn(gap, SEPARATORS);
  const char *field = gap + gap_length;
  const bool numbered = index_length > 0 && ends_field(*gap);
  const bool phrase = isalpha((unsigned char)*field) && strchr(field, ' '); // "8 queens and more"
  if (reader->terms == 0 && (!numbered || phrase))
    return EXIT_DONE; // a title or a header
  if (!numbered || !*field)
    return refuse_line(reader, bfile, "give an index and a value, or begin a comment with #");
  reader->terms++;
  size_t index = 0;
  for (size_t i = 0; i < index_length && index < BFILE_TERMS; i++)
    index = 10 * index + (size_t)(text[i] - '0');
  if (index >= BFILE_TERMS)
    return EXIT_DONE;

  nq_uint128 value;
  const char *rest = read_value(field, separator_in(gap, gap_length), &value);
  if (!rest)
    return refuse_line(reader, bfile, "give the value as a whole number, with every digit");
  rest += strspn(rest, SEPARATORS);
  if (*rest && !isalpha((unsigned char)*rest)) // words are a remark, but a number is ambiguous
    return refuse_line(reader, bfile,
                       "give one index and one value a line, as --format bfile does");
  if (bfile->has[index] && memcmp(&bfile->terms[index], &value, sizeof value) != 0)
    return refuse_line(reader, bfile, "an earlier line gives this index another value");
  bfile->has[index] = true;
  bfile->terms[index] = value;
  return EXIT_DONE;
}

static ExitCode read_terms(Reader *reader, BFile *bfile) {
  while (next_line(reader)) {
    ExitCode code = read_term(reader, bfile);
    if (code)
      return code;
  }
  if (ferror(reader->stream))
    return complain(EXIT_SYSTEM, "cannot read %s: %s", bfile->name, strerror(errno));
  if (reader->binary || reader->terms == 0)
    return complain(EXIT_USAGE, "%s is not a b-file: give plain text with lines such as '8 92'",
                    bfile->name);
  return EXIT_DONE;
}

ExitCode read_bfile(const char *path, BFile *bfile) {
  Reader reader = {0};
  ExitCode code = open_input(path, &reader.stream);
  if (code)
    return code;
  *bfile = (BFile){.name = reader.stream == stdin ? "standard input" : path};
  code = read_terms(&reader, bfile);
  close_input(reader.stream);
  return code;
}

bool bfile_lookup(const BFile *bfile, nq_sequence sequence, int n, nq_reference *reference) {
  const int first = first_bfile_index(sequence, n);
  reference->value_count = first_bfile_index(sequence, n + 1) - first;
  reference->source = bfile->name;
  for (int i = 0; i < reference->value_count; i++) {
    if (!bfile->has[first + i])
      return false;
    reference->values[i] = bfile->terms[first + i];
  }
  return true;
}
