// The reader's alphabet. The many ways to type a thing become one ASCII symbol:
//
//   Q x . -  0 to 9     squares; a dash stays apart from a dot because it also draws rules
//   , |  tab  space     separators; the comma stands for the semicolon too
//   [ ] "               every kind of bracket and quote
//   +                   a piece of a frame
//   a to z              the other letters, with ANY_WORD for those of other alphabets
#ifndef BOARD_SYMBOLS_H
#define BOARD_SYMBOLS_H

#include <stdbool.h>
#include <stdint.h>

enum { INVISIBLE = 0, NOT_TEXT = 1, ANY_WORD = 'W', UNKNOWN = '?' };

char symbol_of(int32_t code_point);

static inline bool is_digit(char symbol) {
  return symbol >= '0' && symbol <= '9';
}

static inline bool is_empty_square(char symbol) {
  return symbol == '.' || symbol == '-' || symbol == '0';
}

static inline bool is_square(char symbol) {
  return is_digit(symbol) || is_empty_square(symbol) || symbol == 'Q' || symbol == 'x';
}

static inline bool is_separator(char symbol) {
  return symbol == ' ' || symbol == ',' || symbol == '|' || symbol == '\t' || symbol == '"' ||
         symbol == '[' || symbol == ']';
}

#endif
