// Lines to tokens, for boards and b-files.
#ifndef TEXT_TOKENS_H
#define TEXT_TOKENS_H

#include "base/counts.h"
#include "text/readers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define SEPARATORS ",;|\t"
#define WIDE_SPACE '_'
#define GRID_MARKS "QqXx.-_*#01"
#define OTHER_LETTER "\x01" // these two stand for what has no twin in ASCII, or is not UTF-8
#define OTHER_SYMBOL "\x02"

enum { PAST_ANY_BOARD = 1000000000 };

// Each is a bit, so that kinds can be joined.
typedef enum {
  NUMBER = 1 << 0,   // whole and not negative: 2, 2.0, 2e0, True
  FRACTION = 1 << 1, // 2.5
  HOLE = 1 << 2,     // a missing number: None, NaN, -1
  MARKS = 1 << 3,    // .Q..
  PAIR = 1 << 4,     // 1/2, 1-2, (1,2)
  ATOM = 1 << 5,     // queen(1,2), whose text is its name
  CHESS = 1 << 6,    // b4, Qb4
  FEN = 1 << 7,      // 1Q2/3Q/Q3/2Q1
  WORD = 1 << 8,     // anything else with a letter, or a date or a time
  ODD = 1 << 9,      // anything else with a digit or a dot
  RULE = 1 << 10,    // ---- +--+
  BLANK = 1 << 11,   // an empty cell
  SIGN = 1 << 12,    // = : ->
  OPEN = 1 << 13,    // a bracket or a quote
  CLOSE = 1 << 14,
  LINE_END = 1 << 15,
  SQUARE = PAIR | ATOM | CHESS,
} Kind;

typedef struct {
  char *text;
  int32_t value, second; // a number, or a square's row and column; at most PAST_ANY_BOARD
  uint16_t kind;
  char before;   // a separator, a space, WIDE_SPACE for several, or 0 if it touches the last
  char wrapping; // the bracket or quote that stood round it alone, or 0
} Token;

typedef struct {
  Token *items; // the owner frees these
  char *text;   // and this
  size_t count, room, length, text_room;
} Tokens;

typedef struct {
  Token *first, *end;
} Span;

// ---- words.c

// Makes each character one of ASCII, and the same of the many ways to type a thing.
void simplify_symbols(char *text);
Kind classify_word(Token *token);

// Returns what follows the digits.
const char *read_digits(const char *text, int32_t *value);
size_t count_numbers(const char *text);

// A NUMBER, a FRACTION, a HOLE, or 0. It is exact if it fits, and its exponent hides no digits.
Kind read_decimal(const char *text, uint128 *value, bool *is_exact);

// The words are parted by spaces, and their case does not matter.
bool is_one_of(const Token *token, const char *words);

static inline bool is_in(char c, const char *symbols) {
  return c && strchr(symbols, c);
}

static inline bool has_only(const char *text, const char *symbols) {
  return !text[strspn(text, symbols)];
}

// ---- tokens.c

typedef struct {
  Lines lines; // set its stream and the next two, and zero the rest
  nq_error *error;
  bool has_tags;    // so % begins no comment
  bool in_brackets; // if the caller keeps track
  bool ended;       // the last LINE_END was the end of the input
  size_t at;        // in the piece of the line
  size_t filler;    // characters since a number or a square
  struct {
    bool is_read, has_token, has_word, draws_empties, in_quotes[2];
  } line;
} Scanner;

// Adds the next token that is not in a comment.
nq_status scan_token(Scanner *scanner, Tokens *tokens);
void keep_tokens(Tokens *tokens, size_t count); // and drop the rest

static inline size_t length_of(Span span) {
  return (size_t)(span.end - span.first);
}

unsigned kinds_of(Span span);
Span without_outer_blanks(Span span);

#endif
