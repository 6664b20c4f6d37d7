// The board reader's alphabet. The many ways to type a thing become one ASCII symbol:
//
//   Q x . -  0 to 9     squares; a dash or underscore stays apart from a dot, as it draws rules too
//   , |  tab  space     separators; the comma stands for the semicolon too
//   [ ] "               every kind of bracket and quote, which are separators as well
//   a to z              the other letters, with ANY_WORD for those of other alphabets
//   +                   a piece of a frame
#ifndef TEXT_SYMBOLS_H
#define TEXT_SYMBOLS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define DIGITS "0123456789"
#define SQUARES DIGITS "Qx.-"
#define SEPARATORS " ,|\t\"[]"

enum { INVISIBLE = 0, CONTROL = 1, ANY_WORD = 'W', UNKNOWN = '?' };

// The symbol for the first character of some UTF-8, and how many bytes that character has.
char symbol_at(const char *text, size_t *bytes);

static inline bool is_digit(char symbol) {
  return symbol >= '0' && symbol <= '9';
}

static inline bool is_letter(char symbol) {
  return (symbol >= 'a' && symbol <= 'z') || symbol == 'Q';
}

static inline bool is_square(char symbol) {
  return is_digit(symbol) || symbol == 'Q' || symbol == 'x' || symbol == '.' || symbol == '-';
}

static inline bool is_separator(char symbol) {
  return symbol == ' ' || symbol == ',' || symbol == '|' || symbol == '\t' || symbol == '"' ||
         symbol == '[' || symbol == ']';
}

static inline bool has_only(const char *text, const char *symbols) {
  return !text[strspn(text, symbols)];
}

// Returns what follows `pattern` at the start of `text`, or NULL. A space stands for any spaces and
// quotes, # for a number and @ for a letter; the values of those two go to `values`, a as 1.
const char *match(const char *text, const char *pattern, int32_t *values);

// Symbols between separators. A blank cell, as between two commas, has length 0.
typedef struct {
  const char *text;
  size_t length;
} Cell;

// Which blanks between commas, bars or tabs are cells. Those at either end, or by tabs, are outer.
typedef enum { BLANKS_NONE, BLANKS_INNER, BLANKS_ALL } Blanks;

typedef struct {
  const char *at, *end;
  char delimiter;  // that can enclose a blank cell, or 0
  bool field_used; // a cell has come since the last delimiter
} RowCells;

RowCells cells_of(const char *text, Blanks blanks);
bool next_cell(RowCells *cells, Cell *cell);

#endif
