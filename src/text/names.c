// The name before a board, and what it says: "Solution 1:", "blocked =", "n = 8".
#include "text/records.h"

// "n = 8", "n be 8" or "8 x 8", but not the bound in "up to n = 8".
static bool is_size(const Token *at, bool is_first) {
  if (at->kind == NUMBER)
    return at->value > 1 && at->value == at[2].value && is_one_of(at + 1, "x");
  return is_one_of(at, "n") && is_one_of(at + 1, "= : be") &&
         (is_first || !is_one_of(at - 1, "to"));
}

static void take_size(Record *record) {
  for (Token *at = record->name.first; record->body.end - at >= 3 && !record->stated_n; at++) {
    if (at[2].kind != NUMBER || !is_size(at, at == record->name.first))
      continue;
    record->stated_n = at[2].value;
    memmove(at, at + 3, (size_t)(record->body.end - at - 3) * sizeof *at);
    record->name.end = record->body.first -= at < record->body.first ? 3 : 0;
    record->body.end -= 3;
  }
}

// A key is a row's number or, in brackets, a variable that ends with one, as z3's "row_3 = 5".
static bool read_entry(const Record *record, const Token *key, Token *square) {
  *square = (Token){key->text, .second = key[2].value, .kind = PAIR, .before = key->before};
  const char *digits = key->text + (record->is_list ? strcspn(key->text, DIGITS) : 0);
  return key[1].kind == SIGN && key[2].kind == NUMBER && *digits &&
         !*read_digits(digits, &square->value);
}

static void take_mapping(Record *record) {
  Span *body = &record->body;
  const size_t entries = length_of(*body) % 3 ? 0 : length_of(*body) / 3;
  Token square;
  for (size_t i = 0; i < entries; i++)
    if (!read_entry(record, body->first + 3 * i, &square))
      return;
  for (size_t i = 0; i < entries && read_entry(record, body->first + 3 * i, &square); i++)
    body->first[i] = square;
  body->end -= 2 * entries;
}

// As in "[1] 2 4 1 3" and "1. 2 4 1 3".
static bool is_numeral(const Token *token) {
  const char *rest = token->text + strspn(token->text, DIGITS);
  return token->kind == NUMBER && (token->wrapping == '[' || strcmp(rest, ".") == 0);
}

// Squares and a FEN need no sign after a name, since no part of the name can be taken for them.
static Token *start_of_body(Span body) {
  Token *start = body.end;
  while (start > body.first && start[-1].kind != SIGN)
    start--;
  if (start == body.first && length_of(body) > 1 && is_numeral(start) && !is_numeral(start + 1))
    return start + 1;
  for (Token *at = start; at < body.end && start->kind == WORD; at++)
    if (at->kind & (SQUARE | FEN) && !strpbrk(start->text, DIGITS))
      return at;
  return start;
}

unsigned role_of_word(const Token *word) {
  if (is_one_of(word, "q qs queen queens placed solution board"))
    return QUEENS;
  return is_one_of(word, "block blocks blocked") ? BLOCKED : UNKNOWN;
}

unsigned role_of(Span name) {
  unsigned role = 0;
  for (const Token *token = name.first; token < name.end; token++)
    if (!(token->kind & (NUMBER | SIGN | OPEN | BLANK | RULE)) &&
        !is_one_of(token, "letting be at on squares row col column"))
      role |= role_of_word(token);
  return role;
}

void find_name(Record *record) {
  take_size(record);
  take_mapping(record);
  if (!record->is_list)
    record->name.end = record->body.first = start_of_body(record->body);
  record->kinds = kinds_of(record->body);
  record->role = role_of(record->name);
  record->is_rule = !(record->kinds & ~(unsigned)(RULE | BLANK));
}
