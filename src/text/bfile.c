// Reads a b-file as editors and spreadsheets save one, or the OEIS's line of terms.
#include "text/tokens.h"

typedef struct {
  nq_terms *terms;
  size_t count;    // of the terms so far, with those that are passed over
  bool more_due;   // a line of terms has ended with a comma
  bool has_labels; // the header's first cell is blank, as pandas and R leave it above their labels
  int32_t offset;  // from an entry's %O line, or -1
} TermsReader;

// The first of our sequences that is named, as A000170 or b000170.txt.
static void take_name(const char *text, const char *(*name_of)(nq_sequence), nq_terms *terms) {
  for (; !terms->named && (text = strpbrk(text, "Aab")); text++) {
    for (nq_sequence sequence = 0; !terms->named && name_of(sequence); sequence++) {
      terms->named = strncmp(text + 1, name_of(sequence) + 1, 6) == 0 && !isdigit(text[7]);
      terms->sequence = terms->named ? sequence : 0;
    }
  }
}

// Takes the marks out of 14,200 or 14.200 or 14 200. False for 92.000, which may be 92 or 92000.
static bool join_groups(char *text) {
  char *end = text + strspn(text, DIGITS);
  const char mark = *end, *rest = end;
  if (is_in(mark, ",. '_") && strspn(end + 1, DIGITS) == 3 && !strpbrk(end, "eE")) {
    if (end - text > 3 || strncmp(end + 1, "000", 3) == 0)
      return false;
    for (; *rest == mark && strspn(rest + 1, DIGITS) == 3; rest += 4, end += 3)
      memmove(end, rest + 1, 3);
    memmove(end, rest, strlen(rest) + 1);
  }
  return true;
}

// This and the readers of a line return what is wrong, or NULL.
static const char *keep_term(TermsReader *reader, size_t index, char *text) {
  nq_terms *terms = reader->terms;
  uint128 value;
  bool is_exact;
  reader->count++;
  terms->later_terms += index >= NQ_MAX_TERMS;
  if (index >= NQ_MAX_TERMS)
    return NULL;
  if (!join_groups(text) || read_decimal(text, &value, &is_exact) != NUMBER || !is_exact)
    return "give the value as a whole number, with every digit";
  if (terms->known[index] && from_halves(terms->values[index]) != value)
    return "an earlier line gives this index another value";
  terms->known[index] = 1;
  terms->values[index] = to_halves(value);
  return NULL;
}

static const char *read_list(TermsReader *reader, Span line) {
  const char *remedy = NULL;
  reader->terms->unnumbered = 1;
  reader->more_due = line.end[-1].kind == BLANK;
  line = without_outer_blanks(line);
  line.end -= has_only(line.end[-1].text, ".");
  for (const Token *term = line.first; term < line.end && !remedy; term++) {
    const bool is_spaced = term > line.first && (term->before == ' ' || term->before == WIDE_SPACE);
    remedy = is_spaced ? "put a comma between terms" : keep_term(reader, reader->count, term->text);
  }
  return remedy;
}

// What parts the index from the value cannot part the value's groups too, but in quotes.
static const char *read_term(TermsReader *reader, Span line) {
  const Token *field = line.first + 1, *rest = field + 1;
  if (length_of(line) < 2 || line.first->kind != NUMBER)
    return "give an index and a value, or begin a comment with #";
  for (; rest < line.end && isdigit(*rest->text) && is_in(rest->before, ", ") &&
         (rest->wrapping || (!field->wrapping && rest->before != field->before));
       rest++)
    rest->text[-1] = rest->before; // which joins its text to the field's
  if (rest < line.end && !(rest->kind == WORD && isalpha(*rest->text)))
    return "give two columns, with one index and one value a line, as --format bfile does";
  return keep_term(reader, (size_t)line.first->value, field->text);
}

// A title has no number, or a word and one number. Years and the ends of ranges do not count.
static bool is_title(const TermsReader *reader, Span line) {
  size_t numbers = 0, words = 0;
  for (const Token *token = line.first; token < line.end; token++) {
    words += token->kind == WORD && !isdigit(*token->text) && token->text[1];
    const bool is_aside = words && ((token->value >= 1900 && token->value <= 2100) ||
                                    (token > line.first && is_one_of(token - 1, "to")));
    numbers += token->kind & (NUMBER | FRACTION | HOLE) && !is_aside;
  }
  const bool is_term = length_of(line) == 2 && line.first->kind == NUMBER; // as in "8 unknown"
  const bool may_stand_here = !reader->count || is_one_of(line.first, "total sum");
  return !numbers || (numbers == 1 && words && may_stand_here && !is_term);
}

// The first terms are small, unlike the groups of "16,14,772,512".
static bool begins_list(Span line) {
  return length_of(line) >= 4 && kinds_of((Span){line.first, line.first + 4}) == NUMBER &&
         line.first[2].value < 100 && line.first[1].before != ' ';
}

// Of an entry in the OEIS's internal form, only the terms and the offset matter.
static const char *read_line(TermsReader *reader, Span line) {
  const Token *tag = *line.first->text == '%' ? line.first++ : NULL;
  line.first += length_of(line) > 1 && *line.first->text == 'A' && isdigit(line.first->text[1]);
  Span cells = without_outer_blanks(line);
  if (tag && length_of(cells) && is_one_of(tag, "%O"))
    reader->offset = cells.first->value;
  if (!length_of(cells) || (tag && !is_one_of(tag, "%S %T %U")))
    return NULL;
  const bool is_due =
      tag ? reader->terms->unnumbered : reader->more_due && line.first->kind == NUMBER;
  if (reader->count ? is_due : tag || begins_list(line))
    return read_list(reader, line);
  const bool has_corner = !reader->count && line.first->kind == BLANK && length_of(cells) == 2;
  cells.first += length_of(cells) > 2 && isalpha(*cells.first->text) && !cells.first->text[1] &&
                 cells.first[1].before == ':'; // as in "a(8) = 92"
  if (length_of(cells) == 2 && is_one_of(cells.first + 1, "n index"))
    return "put the column of indices first";
  if (is_title(reader, cells) || (has_corner && !cells.first->value && cells.first[1].value == 1)) {
    reader->has_labels |= has_corner;
    return NULL;
  }
  cells.first += reader->has_labels && line.first->kind != BLANK && length_of(cells) > 2;
  return reader->terms->unnumbered ? "end a line of terms with a comma, if it goes on"
                                   : read_term(reader, cells);
}

// Leaves the cells. A sign, a bracket or an opening quote is the separator before the next.
static nq_status scan_cells(Scanner *scanner, Tokens *tokens) {
  keep_tokens(tokens, 0);
  nq_status status = NQ_OK;
  char parting = 0;
  for (bool is_end = false; !is_end && !(status = scan_token(scanner, tokens));) {
    Token *token = &tokens->items[tokens->count - 1];
    const bool is_quote = *token->text == '"';
    is_end = token->kind == LINE_END;
    if (is_end ? is_in(token->before, ",;") : is_quote && parting == '"')
      token->kind = BLANK;
    token->before = (char)(parting ? parting : token->before);
    token->wrapping = scanner->line.in_quotes[0] ? '"' : 0;
    parting = (char)(is_quote ? token->wrapping : token->kind & (SIGN | OPEN | CLOSE) ? ':' : 0);
    const bool is_padding = token->kind == BLANK && token->before == '\t' && tokens->count > 1;
    keep_tokens(tokens, tokens->count - (is_padding || token->kind >= SIGN));
  }
  return status;
}

static void number_terms(nq_terms *terms, size_t offset) {
  for (size_t index = NQ_MAX_TERMS; index-- > 0;) {
    terms->later_terms += terms->known[index] && index + offset >= NQ_MAX_TERMS;
    terms->known[index] = index >= offset && terms->known[index - offset];
    terms->values[index] = terms->known[index] ? terms->values[index - offset] : (nq_uint128){0};
  }
  terms->unnumbered = 0;
}

nq_status read_bfile(FILE *stream, const char *(*name_of)(nq_sequence), nq_terms *terms,
                     nq_error *error) {
  Scanner scanner = {.lines.stream = stream, .error = error, .has_tags = true};
  Tokens tokens = {0};
  TermsReader reader = {.terms = terms, .offset = -1};
  nq_status status = NQ_OK;
  while (!scanner.ended && !status && !(status = scan_cells(&scanner, &tokens))) {
    if (!reader.count)
      take_name(scanner.lines.text, name_of, terms);
    const Span line = {tokens.items, tokens.items + tokens.count};
    const char *remedy = tokens.count ? read_line(&reader, line) : NULL;
    if (remedy)
      status = refuse_line(error, scanner.lines.number, "%s", remedy);
  }
  free(tokens.items);
  free(tokens.text);
  if (terms->unnumbered && reader.offset >= 0)
    number_terms(terms, (size_t)reader.offset);
  if (!status && !reader.count)
    return fail(error, NQ_INVALID, "this is not a b-file, with lines such as '8 92'");
  return status;
}
