#include "text/records.h"

#include "base/bits.h"

// A record under way. The value of each OPEN is what `inside` was before it.
typedef struct {
  Scanner *scanner;
  Record *record;
  Tokens *tokens;
  size_t inside;     // where the innermost bracket's content begins, or 0
  size_t line_start; // among the tokens
  bool done;
} Builder;

static void enter(Builder *builder, size_t inside) {
  builder->inside = inside;
  builder->record->is_list = builder->scanner->in_brackets =
      inside && is_in(*builder->tokens->items[inside - 1].text, "([{");
}

// Puts one token in the place of the innermost bracket, and of the name that touches it.
static void collapse(Builder *builder, Token token, bool with_name) {
  Tokens *tokens = builder->tokens;
  Token *open = &tokens->items[builder->inside - 1], *place = open - with_name;
  enter(builder, (size_t)open->value);
  token.before = place->before;
  token.text = memmove(place->text, token.text, strlen(token.text) + 1);
  *place = token;
  tokens->count = (size_t)(place + 1 - tokens->items);
  tokens->length = (size_t)(token.text - tokens->text) + strlen(token.text) + 1;
}

// False if the brackets hold a list.
static bool reduce(Builder *builder, Token *close) {
  Token *first = builder->tokens->items + builder->inside, *open = first - 1, token = *first;
  const bool in_brackets = builder->record->is_list;
  const bool is_named = in_brackets && builder->inside > 1 && !open->before &&
                        isalpha(*open[-1].text) && !open[-1].wrapping;
  if (in_brackets && close - first == 2 && (first[0].kind | first[1].kind) == NUMBER)
    token = (Token){is_named ? open[-1].text : "()", first[0].value, first[1].value,
                    .kind = is_named ? ATOM : PAIR};
  else if (close - first > 1 || (in_brackets && token.kind & SQUARE))
    return false;
  else if (is_named && strncmp(open[-1].text, "np.", 3) != 0) // a fact, such as row(1)
    token = (Token){open[-1].text, .kind = WORD};
  else if (first == close)
    token = (Token){"", .kind = BLANK};
  token.wrapping = *open->text;
  collapse(builder, token, is_named);
  return true;
}

// A list goes on in the next line, unless it has words and no comma to say so.
static nq_status end_line(Builder *builder, Token *token) {
  Tokens *tokens = builder->tokens;
  Record *record = builder->record;
  const Span line = {tokens->items +
                         GREATER(builder->inside, LESSER(builder->line_start, tokens->count - 1)),
                     token};
  record->is_list &= token->before == ',' || !(kinds_of(line) & WORD);
  if (record->is_list && builder->scanner->ended)
    return refuse_line(builder->scanner->error, record->line, "%s", "a bracket is never closed");
  token->kind = BLANK;
  const Token *end =
      record->is_list ? without_outer_blanks(line).end : token + is_in(token->before, SEPARATORS);
  keep_tokens(tokens, (size_t)(end - tokens->items));
  builder->line_start = tokens->count;
  builder->done = !record->is_list;
  record->is_last = builder->scanner->ended && !tokens->count;
  return NQ_OK;
}

nq_status next_record(Scanner *scanner, Record *record) {
  *record = (Record){.tokens = record->tokens, .follows = scanner->line.has_token};
  Tokens *tokens = &record->tokens;
  Builder builder = {.scanner = scanner, .record = record, .tokens = tokens};
  keep_tokens(tokens, 0);
  enter(&builder, 0);
  nq_status status = NQ_OK;
  for (bool divides = false; !builder.done && !status && !(status = scan_token(scanner, tokens));) {
    Token *token = &tokens->items[tokens->count - 1];
    token->before = (char)(divides ? ';' : token->before);
    divides = token->kind == LINE_END && token->before == ';';
    record->tabular |= token->before && token->before != ' ';
    if (tokens->count == 1 || (token->kind == OPEN && token[-1].kind & (OPEN | SIGN)))
      record->line = scanner->lines.number;
    if (token->kind == LINE_END) {
      status = end_line(&builder, token);
    } else if (token->kind == OPEN) {
      token->value = (int32_t)builder.inside;
      enter(&builder, tokens->count);
    } else if (token->kind == CLOSE && !builder.inside && tokens->count > 1) {
      token->kind = SIGN; // as in "1) 2 4 1 3"
    } else if (token->kind == CLOSE && (!builder.inside || !reduce(&builder, token))) {
      keep_tokens(tokens, tokens->count - 1);
      builder.done = true;
    }
  }
  if (!status) {
    record->name = (Span){tokens->items, tokens->items + builder.inside};
    record->body = (Span){record->name.end, tokens->items + tokens->count};
  }
  return status;
}
