#include "board/symbols.h"

#include "base/bits.h"

// The first range that holds a code point decides.
static const struct {
  int32_t first, last;
  char symbol;
} ranges[] = {
    {0x2655, 0x2655, 'Q'},       // white chess queen
    {0x265b, 0x265b, 'Q'},       // black chess queen
    {0x1f451, 0x1f451, 'Q'},     // crown
    {0xb7, 0xb7, '.'},           // middle dot
    {0xd7, 0xd7, 'x'},           // multiplication sign
    {0x2010, 0x2015, '-'},       // hyphens and dashes
    {0x2212, 0x2212, '-'},       // minus sign
    {0x2018, 0x201f, '"'},       // curly quotes
    {0xa0, 0xa0, ' '},           // no-break space
    {0x2000, 0x200a, ' '},       // spaces of set widths
    {0x202f, 0x202f, ' '},       // narrow no-break space
    {0x3000, 0x3000, ' '},       // ideographic space
    {0x200b, 0x200f, INVISIBLE}, // zero-width spaces, joiners and direction marks
    {0xfe0e, 0xfe0f, INVISIBLE}, // "show as text" and "show as emoji"
    {0xfeff, 0xfeff, INVISIBLE}, // byte-order mark
    {0x2502, 0x2503, '|'},       // box drawing: upright lines
    {0x2551, 0x2551, '|'},       // box drawing: double upright line
    {0x2500, 0x257f, '+'},       // box drawing: the rest
    {0xc0, 0x1fff, ANY_WORD},    // alphabets
    {0x3040, 0xd7ff, ANY_WORD},  // Japanese, Chinese and Korean
};

static char ascii_symbol(char c) {
  switch (c) {
  case 'q':
  case 'Q':
    return 'Q';
  case '_':
    return '.';
  case ';':
    return ',';
  case '(':
  case '{':
    return '[';
  case ')':
  case '}':
    return ']';
  case '\'':
  case '`':
    return '"';
  case '\f':
    return ' ';
  case '\t':
  case '\n':
    return c;
  default:
    return (char)(c < ' ' || c == 0x7f ? NOT_TEXT : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
  }
}

char symbol_of(int32_t code_point) {
  if (code_point < 0x80)
    return ascii_symbol((char)code_point);
  if (code_point >= 0xff01 && code_point <= 0xff5e) // ASCII's full-width twins
    return ascii_symbol((char)(code_point - 0xff01 + '!'));
  for (size_t i = 0; i < COUNT_OF(ranges); i++)
    if (code_point >= ranges[i].first && code_point <= ranges[i].last)
      return ranges[i].symbol;
  return UNKNOWN;
}
