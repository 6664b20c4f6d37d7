#include "text/tokens.h"

#include "base/memory.h"

enum { MOST_FILLER = 1000000, MOST_TEXT = 250000000 };

// The kind of each character that ends a word. BLANK stands for spaces and separators.
static const uint16_t PUNCTUATION[128] = {
    [0] = LINE_END, [' '] = BLANK, ['\f'] = BLANK, ['\t'] = BLANK, [','] = BLANK, [';'] = BLANK,
    ['|'] = BLANK,  ['`'] = BLANK, ['='] = SIGN,   [':'] = SIGN,   ['('] = OPEN,  ['['] = OPEN,
    ['{'] = OPEN,   ['"'] = OPEN,  ['\''] = OPEN,  [')'] = CLOSE,  [']'] = CLOSE, ['}'] = CLOSE};

// A line may be endless, so the limits are tested between its pieces.
static nq_status read_piece(Scanner *scanner, const Tokens *tokens) {
  Lines *lines = &scanner->lines;
  nq_error *error = scanner->error;
  if (scanner->filler > MOST_FILLER)
    return refuse_line(error, lines->number,
                       "it passes the limit of %d squares in a row, or of %d characters of prose",
                       MOST_GRID_ROWS, MOST_FILLER);
  if (tokens->count > MOST_LISTED_SQUARES + PIECE_BYTES || tokens->length > MOST_TEXT)
    return refuse_line(error, lines->number, "it passes the limit of %d cells or %d characters",
                       MOST_LISTED_SQUARES, MOST_TEXT);
  scanner->ended = !lines_next(lines, error);
  if (scanner->ended)
    return lines->status;
  if (strlen(lines->text) < lines->length)
    return fail(error, NQ_INVALID, "the input " NOT_TEXT);
  for (const char *at = lines->text; *at; at++)
    if (((unsigned char)*at < ' ' || *at == '\x7f') && !PUNCTUATION[(int)*at])
      return refuse_line(error, lines->number, "control character %d: give plain text", *at);
  simplify_symbols(lines->text);
  char *quote = *lines->text == '"' && !scanner->line.is_read ? strchr(lines->text + 1, '"') : NULL;
  scanner->at = quote && !quote[1] && !lines->goes_on; // a spreadsheet has quoted the line
  if (scanner->at)
    *quote = '\0';
  scanner->filler += lines->length;
  scanner->line.is_read = true;
  scanner->line.draws_empties |= strpbrk(lines->text, ".-_0") != NULL;
  return NQ_OK;
}

// The rest of the piece, which is empty only at the end of the line. A failure ends the input.
ALWAYS_INLINE const char *peek(Scanner *scanner, const Tokens *tokens) {
  Lines *lines = &scanner->lines;
  while (!lines->text[scanner->at] && (lines->goes_on || !scanner->line.is_read) &&
         !scanner->ended && !lines->status)
    lines->status = read_piece(scanner, tokens);
  return scanner->ended || lines->status ? "" : lines->text + scanner->at;
}

static void append(Scanner *scanner, Tokens *tokens, char c) {
  if (tokens->length == tokens->text_room) {
    char *text = with_room_after(tokens->text, tokens->length, &tokens->text_room, 1);
    if (!text) {
      scanner->lines.status = out_of_memory(scanner->error);
      return;
    }
    tokens->text = text;
    for (size_t i = 0; i < tokens->count; text += strlen(text) + 1) // since they have moved
      tokens->items[i++].text = text;
  }
  tokens->text[tokens->length++] = c;
}

// A hash is also a mark, as in "# Q # #", a part of "Solution #2", and a spreadsheet's error.
static bool begins_comment(const Scanner *scanner, const char *at) {
  if (*at == '?') // a question to Prolog, unless the answer follows on its line
    return at[1] == '-' && !strchr(at, '=');
  if (*at != '#')
    return *at == '%' ? !scanner->has_tags : *at == '$' && !isalpha(at[1]);
  const size_t capitals = strspn(at + 1, "ADEFILMNRUV/0"); // of #N/A, #DIV/0!, #NAME? and the like
  if (strncmp(at, "#N/A", 4) == 0 || (capitals >= 3 && is_in(at[1 + capitals], "!?")))
    return false;
  if (scanner->line.has_word)
    return !isdigit(at[1]);
  return (!scanner->line.has_token && !strchr(at + 1, '#')) || !has_only(at, "QqXx.-_# \t,;|[]\"'");
}

// True if a blank cell comes first, at the start of a line or between two like separators.
static bool skip_separators(Scanner *scanner, const Tokens *tokens, char *before) {
  for (char c; PUNCTUATION[(int)(c = *peek(scanner, tokens))] == BLANK; scanner->at++) {
    const bool parts = is_in(c, ",;|") || (c == '\t' && !scanner->line.draws_empties);
    const bool is_blank =
        parts && (c == *before || (!scanner->line.has_token && !scanner->in_brackets));
    if (is_blank || is_in(c, ",;|") || !is_in(*before, ",;|\t"))
      *before = (char)(is_in(c, SEPARATORS) ? c : *before ? WIDE_SPACE : ' ');
    if (is_blank)
      return true;
  }
  return false;
}

// An apostrophe stays in "it's", a colon in "10:30", and a decimal comma in "2,0;4,0".
static bool ends_word(const Scanner *scanner, const char *at, char before) {
  const char after_zeros = at[*at == ',' ? 1 + strspn(at + 1, "0") : 0];
  if (*at == ',' && at[1] == '0' && before != ',')
    return !is_in(after_zeros ? after_zeros : before, ";\t");
  if (*at == ':')
    return !scanner->at || !isdigit(at[-1]) || strspn(at + 1, DIGITS) != 2 || strchr(at, '}');
  if (*at == '\'')
    return scanner->line.in_quotes[1] || !(isalpha(at[1]) || isdigit(at[1]));
  return PUNCTUATION[(int)*at];
}

// Returns the kind, or 0 for a word.
static Kind take_text(Scanner *scanner, Tokens *tokens, char *before) {
  if (skip_separators(scanner, tokens, before))
    return BLANK;
  const char *at = peek(scanner, tokens);
  if (begins_comment(scanner, at))
    for (; *at; at = peek(scanner, tokens))
      scanner->at += strlen(at);
  const char first = *at;
  Kind kind = PUNCTUATION[(int)first];
  if (first == '"' || first == '\'') {
    bool *in_quotes = &scanner->line.in_quotes[first == '\''];
    kind = *in_quotes ? CLOSE : OPEN;
    *in_quotes = !*in_quotes;
  }
  while (*at) {
    append(scanner, tokens, *at);
    scanner->at++;
    if (kind || ends_word(scanner, at = peek(scanner, tokens), *before))
      break;
  }
  return kind;
}

nq_status scan_token(Scanner *scanner, Tokens *tokens) {
  Token *items = with_room_after(tokens->items, tokens->count, &tokens->room, sizeof *items);
  if (!items)
    return out_of_memory(scanner->error);
  tokens->items = items;
  const size_t start = tokens->length;
  char before = 0;
  const Kind kind = take_text(scanner, tokens, &before);
  append(scanner, tokens, '\0');
  if (scanner->lines.status)
    return scanner->lines.status;
  Token *token = &items[tokens->count++];
  *token = (Token){.text = tokens->text + start, .before = before};
  token->kind = (uint16_t)(kind ? kind : classify_word(token));
  scanner->line.has_token = true;
  scanner->line.has_word |= token->kind == WORD;
  scanner->filler = token->kind & (NUMBER | MARKS | SQUARE | LINE_END) ? 0 : scanner->filler;
  if (kind == LINE_END)
    memset(&scanner->line, 0, sizeof scanner->line);
  return NQ_OK;
}

void keep_tokens(Tokens *tokens, size_t count) {
  if (count < tokens->count)
    tokens->length = count ? (size_t)(tokens->items[count].text - tokens->text) : 0;
  tokens->count = count;
}

unsigned kinds_of(Span span) {
  unsigned kinds = 0;
  for (const Token *token = span.first; token < span.end; token++)
    kinds |= token->kind;
  return kinds;
}

Span without_outer_blanks(Span span) {
  while (span.first < span.end && span.first->kind == BLANK)
    span.first++;
  while (span.first < span.end && span.end[-1].kind == BLANK)
    span.end--;
  return span;
}
