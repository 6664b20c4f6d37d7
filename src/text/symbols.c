#include "text/symbols.h"

#include "base/bits.h"

// The first range that holds a character decides. UTF-8 sorts as its code points do.
static const struct {
  char first[5], last[5], symbol;
} ranges[] = {
    {"♕", "♕", 'Q'},
    {"♛", "♛", 'Q'},
    {"👑", "👑", 'Q'},
    {"·", "·", '.'},
    {"×", "×", 'x'},
    {"‘", "‟", '"'},
    {"\u2010", "\u2015", '-'},
    {"\u2212", "\u2212", '-'}, // dashes; minus
    {"\u00a0", "\u00a0", ' '},
    {"\u202f", "\u202f", ' '}, // no-break spaces
    {"\u2000", "\u200a", ' '},
    {"\u3000", "\u3000", ' '}, // spaces of set widths
    {"\u200b", "\u200f", INVISIBLE},
    {"\ufeff", "\ufeff", INVISIBLE}, // marks of no width
    {"\ufe0e", "\ufe0f", INVISIBLE},
    {"\u2028", "\u2029", '\n'}, // emoji style; line ends
    {"│", "┃", '|'},
    {"║", "║", '|'},
    {"─", "╿", '+'}, // the rest of box drawing
    {"À", "\u1fff", ANY_WORD},
    {"\u3040", "\ud7ff", ANY_WORD}, // alphabets; East Asia's
};

static char ascii_symbol(char c) {
  static const char twins[128] = {
      ['q'] = 'Q',  ['Q'] = 'Q',   ['_'] = '-',     [';'] = ',',  ['('] = '[',
      ['{'] = '[',  [')'] = ']',   ['}'] = ']',     ['\''] = '"', ['`'] = '"',
      ['\f'] = ' ', ['\t'] = '\t', [0x7f] = CONTROL};
  const char twin = twins[(int)c];
  return (char)(twin ? twin : c < ' ' ? CONTROL : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

char symbol_at(const char *text, size_t *bytes) {
  *bytes = 1;
  if (!(*text & 0x80))
    return ascii_symbol(*text);
  while ((text[*bytes] & 0xc0) == 0x80)
    ++*bytes;
  if (strncmp(text, "！", 3) >= 0 && strncmp(text, "～", 3) <= 0) // ASCII's full-width twins
    return ascii_symbol((char)(' ' + ((text[1] & 1) << 6) + (text[2] & 0x3f)));
  for (size_t i = 0; i < COUNT_OF(ranges); i++)
    if (strncmp(text, ranges[i].first, *bytes) >= 0 && strncmp(text, ranges[i].last, *bytes) <= 0)
      return ranges[i].symbol;
  return UNKNOWN;
}

const char *match(const char *text, const char *pattern, int32_t *values) {
  for (; *pattern; pattern++) {
    if (*pattern == ' ') {
      text += strspn(text, " \t\"");
    } else if (*pattern == '#' && is_digit(*text)) {
      for (*values = 0; is_digit(*text); text++) // it stops growing once it is past any board
        *values = 10 * LESSER(*values, 100000000) + (*text - '0');
      values++;
    } else if (*pattern == '@' && is_letter(*text)) {
      *values++ = *text++ & 0x1f;
    } else if (*pattern == '#' || *pattern == '@' || *pattern != *text++) {
      return NULL;
    }
  }
  return text;
}

RowCells cells_of(const char *text, Blanks blanks) {
  RowCells cells = {.at = text, .end = text + strlen(text)};
  if (blanks != BLANKS_ALL) {
    cells.at += strspn(text, SEPARATORS);
    while (cells.at < cells.end && is_separator(cells.end[-1]))
      cells.end--;
  }
  const char *delimiter = blanks == BLANKS_ALL ? "|,\t" : blanks == BLANKS_INNER ? "|," : "";
  while (*delimiter && !memchr(cells.at, *delimiter, (size_t)(cells.end - cells.at)))
    delimiter++;
  cells.delimiter = *delimiter;
  return cells;
}

bool next_cell(RowCells *cells, Cell *cell) {
  *cell = (Cell){cells->at, 0};
  while (cells->at < cells->end && is_separator(*cells->at)) {
    if (*cells->at++ != cells->delimiter)
      continue;
    if (!cells->field_used)
      return true;
    cells->field_used = false;
  }
  cell->text = cells->at;
  while (cells->at < cells->end && !is_separator(*cells->at))
    cells->at++;
  cell->length = (size_t)(cells->at - cell->text);
  const bool ends_blank = cells->delimiter && !cells->field_used;
  cells->field_used = true;
  return cell->length || ends_blank;
}
