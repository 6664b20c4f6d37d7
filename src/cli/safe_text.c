#include "cli/safe_text.h"

#include <iconv.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define REPLACEMENT "\xEF\xBF\xBD" // U+FFFD
#define WORD_JOINER "\xE2\x81\xA0" // U+2060, which shows as nothing

typedef struct {
  uint32_t code;
  char bytes[5]; // in UTF-8, with a terminator
} Character;

static const Character UNREADABLE = {0xFFFD, REPLACEMENT};

// Returns how many bytes the first character takes, or 0 if they are not UTF-8.
static size_t decode(const char *text, uint32_t *code) {
  char bytes[5], *in = bytes, *out = (char *)code;
  size_t in_left = strnlen(text, 4), out_left = sizeof *code;
  memcpy(bytes, text, in_left);
  iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
  if ((intptr_t)decoder == -1)
    return 0;
  iconv(decoder, &in, &in_left, &out, &out_left);
  iconv_close(decoder);
  return out_left == 0 && *code <= 0x10FFFF ? (size_t)(in - bytes) : 0;
}

static Character take_character(const char **text) {
  Character character = {.code = (unsigned char)**text};
  const size_t length = character.code < 0x80 ? 1 : decode(*text, &character.code);
  memcpy(character.bytes, *text, length);
  *text += length ? length : 1;
  return length ? character : UNREADABLE;
}

// XML also forbids U+FFFE and U+FFFF.
static Character take_printable(const char **text) {
  const Character character = take_character(text);
  const uint32_t code = character.code;
  const bool control = code < ' ' || (code >= 0x7F && code < 0xA0);
  return control || code == 0xFFFE || code == 0xFFFF ? UNREADABLE : character;
}

json_t *json_text(const char *text) {
  char *valid = malloc(strlen(text) * strlen(REPLACEMENT) + 1), *end = valid;
  if (!valid)
    return NULL;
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
