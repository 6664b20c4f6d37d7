#include "cli/output.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define REPLACEMENT "\xEF\xBF\xBD" // U+FFFD
#define WORD_JOINER "\xE2\x81\xA0" // U+2060, which shows as nothing

typedef struct {
  char bytes[5]; // in UTF-8, with a terminator
} Character;

// It is the shortest start of the text that Jansson takes for UTF-8.
static Character take_character(const char **text) {
  Character character = {""};
  for (size_t length = 1; length < sizeof character.bytes && (*text)[length - 1]; length++) {
    character.bytes[length - 1] = (*text)[length - 1];
    json_t *string = **text & 0x80 ? json_string(character.bytes) : json_true();
    if (string) {
      json_decref(string);
      *text += length;
      return character;
    }
  }
  ++*text;
  return (Character){REPLACEMENT};
}

static bool is_within(Character character, const char *first, const char *last) {
  return strcmp(character.bytes, first) >= 0 && strcmp(character.bytes, last) <= 0;
}

// The control characters are up to U+001F and from U+007F to U+009F. XML also forbids U+FFFE and
// U+FFFF.
static Character take_printable(const char **text) {
  const Character character = take_character(text);
  const bool barred = is_within(character, "", "\x1F") ||
                      is_within(character, "\x7F", "\xC2\x9F") ||
                      is_within(character, "\xEF\xBF\xBE", "\xEF\xBF\xBF");
  return barred ? (Character){REPLACEMENT} : character;
}

json_t *json_text(const char *text) {
  char *valid = allocate(strlen(text) * strlen(REPLACEMENT) + 1), *end = valid;
  while (*text) {
    const Character character = take_character(&text);
    end = stpcpy(end, character.bytes);
  }
  json_t *string = json_stringn(valid, (size_t)(end - valid));
  free(valid);
  return string;
}

// Puts `escape` before each of the `special` characters.
static void print_escaped(FILE *stream, const char *text, const char *special, char escape) {
  while (*text) {
    const Character character = take_printable(&text);
    if (strchr(special, character.bytes[0]))
      fputc(escape, stream);
    fputs(character.bytes, stream);
  }
}

void print_plain_text(FILE *stream, const char *text) {
  print_escaped(stream, text, "", 0);
}

// Looking past apostrophes too means that a guard can always be told from the text's own.
static bool needs_csv_guard(const char *text) {
  return strspn(text + strspn(text, " '"), "=+-@") > 0;
}

void print_csv_text(FILE *stream, const char *text) {
  const char *quote = strpbrk(text, ",;\"") ? "\"" : "";
  fprintf(stream, "%s%s", quote, needs_csv_guard(text) ? "'" : "");
  print_escaped(stream, text, "\"", '"');
  fputs(quote, stream);
}

const char *without_csv_guard(const char *field) {
  return field + (*field == '\'' && needs_csv_guard(field + 1));
}

void print_markdown_text(FILE *stream, const char *text) {
  print_escaped(stream, text, "\\`*_[]<>|&~#!$@:", '\\');
}

static void print_octal(FILE *stream, const char *bytes) {
  for (; *bytes; bytes++)
    fprintf(stream, "\\%03o", (unsigned char)*bytes);
}

// Neither of gnuplot's quotes is safe for every text, so each byte goes as an escape. Its SVG lets
// "&#" and "]]>" through as markup, so those are parted.
void print_gnuplot_text(FILE *stream, const char *text) {
  fputc('"', stream);
  while (*text) {
    const bool markup = strncmp(text, "&#", 2) == 0 || strncmp(text, "]]>", 3) == 0;
    const Character character = take_printable(&text);
    print_octal(stream, character.bytes);
    if (markup)
      print_octal(stream, WORD_JOINER);
  }
  fputc('"', stream);
}
