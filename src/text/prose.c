// Tells data from the prose round it, whatever the notation.
#include "base/bits.h"
#include "text/records.h"

enum { CELL = NUMBER | HOLE | SQUARE };

// What programs print, and the grammar would misread.
static const char *const REFUSED[][2] = {
    {"letting diags", "of a file of parameters, only n and the blocks can be read"},
    {"Columns 1 through", "Octave has wrapped the columns: print them with mat2str"},
    {"structure(c(", "R's dput lists a matrix column by column: save it with write.csv"},
};

// A run is three cells or four marks on end, far more cells than words, or a known atom or a FEN.
static bool has_run(Span span, size_t *cells) {
  size_t words = 0, run = 0, marks = 0;
  bool is_drawing = !(kinds_of(span) & WORD);
  for (const Token *token = span.first; token < span.end; token++) {
    if (run && token->before == ',' && strspn(token->text, DIGITS) == 3)
      continue; // a group of thousands
    const bool is_short = *token->text && !token->text[1];
    const bool is_cell = token->kind & (is_short ? CELL | MARKS : CELL);
    *cells +=
        (size_t)is_cell << (token->wrapping == '[' && length_of(span) == 1); // a list of one or two
    words += token->kind == WORD;
    run = is_cell ? run + 1 : 0;
    marks = token->kind & (is_short ? MARKS | RULE : MARKS) ? marks + strlen(token->text) : 0;
    is_drawing |= token->kind == MARKS && strpbrk(token->text, "Qq");
    if (run >= 3 || (marks >= 4 && is_drawing) || token->kind == FEN ||
        (token->kind == ATOM && role_of_word(token) != UNKNOWN))
      return true;
  }
  return *cells >= 3 && *cells > words + 1;
}

// Such as "o o X o" or "..oQ": it has few kinds of characters, and one may be a queen.
static bool is_foreign_row(Span span) {
  uint32_t tally[128] = {0}, marks = 0, kinds = 0;
  for (const Token *token = span.first; token < span.end; token++) {
    if (strpbrk(token->text, "123456789" OTHER_LETTER))
      return false;
    for (const char *at = token->text; *at; at++, marks++)
      kinds += tally[(int)*at]++ == 0;
  }
  const uint32_t first = tally[(int)*span.first->text];
  return marks >= 4 && (tally['Q'] ? kinds <= 3 : kinds == 2 && (first == 1 || first == marks - 1));
}

static bool is_data(const Record *record) {
  const Span name = record->name, body = without_outer_blanks(record->body);
  const bool is_named = kinds_of(name) & (WORD | MARKS | CHESS);
  const bool has_sign = kinds_of(name) & SIGN;
  const bool is_known =
      (record->role == QUEENS || record->role == BLOCKED) &&
      (has_sign || !is_one_of(name.first, "solution board")); // as in "Solution 1/2"
  const bool is_remark = record->follows && !record->is_list;
  size_t cells = 0;
  if (record->is_rule)
    return record->kinds && !is_named && !is_remark;
  if (has_run(body, &cells) || (record->kinds & (WORD | ODD) && is_foreign_row(body)))
    return true;
  const unsigned twice = cells >= 2 ? body.first[0].kind & body.first[1].kind : 0;
  const bool begins_well = !is_named && (twice & SQUARE || (twice & NUMBER && record->tabular));
  if (record->kinds & WORD) // as in "b4 d3 NaN2 NaN1", "1,2,checked" and "queen(2,y)"
    return begins_well || (is_known && record->is_list && !name.end[-1].before && cells);
  if (is_named) // as in "Queen 1 at (1,2)", "q = [3,1]" and "Solution 2: 3 1"
    return (is_known && record->kinds & (SQUARE | HOLE)) || (has_sign && cells >= 2);
  const bool is_title = cells == 1 && body.first->kind == RULE && body.first->text[1]; // --- 1 ---
  return !is_remark && !is_title && (length_of(body) > 1 || !(kinds_of(name) & ~(unsigned)OPEN));
}

// It has two numbers, or one that no word explains or that follows a first word such as "block".
static bool may_constrain(Span span, bool is_name) {
  size_t numbers = 0;
  bool has_word = is_name;
  for (const Token *token = span.first; token < span.end; token++) {
    size_t own = token->kind & SQUARE ? 2 : token->wrapping == '(' && token->kind == WORD;
    own += isdigit(*token->text) ? token->value < 100 : count_numbers(token->text); // not a year
    numbers += own;
    has_word |= token->kind == WORD && !own && token->text[1];
  }
  const bool is_called =
      !is_name && numbers && is_one_of(span.first, "q queen queens block blocks blocked");
  return numbers >= 2 || is_called ||
         (!has_word && (numbers || (length_of(span) == 1 && span.first->kind == WORD)));
}

// Why a record can be neither skipped nor read, or NULL.
static const char *fault_of(const Sieve *sieve, const Record *record, bool data) {
  const Span name = record->name, all = {name.first, record->body.end};
  const unsigned name_kinds = kinds_of(name);
  const char *line = sieve->scanner.lines.text;
  for (size_t i = 0; i < COUNT_OF(REFUSED) && (name_kinds | record->kinds) & WORD; i++)
    if (strstr(line, REFUSED[i][0]))
      return REFUSED[i][1];
  const bool is_listed = name_kinds & (NUMBER | MARKS) && name.first->wrapping == '[' &&
                         (name.end[-1].before == ',' || *name.end[-1].text == ']'); // [[...], [3]]
  if (has_run(name, &(size_t){0}) ||
      ((name_kinds & (HOLE | PAIR) || is_listed) && !(name_kinds & WORD)))
    return "a part of a board stands before a sign or a bracket: put # before a remark";
  const bool is_empty = record->kinds == BLANK && record->body.first->wrapping == '[';
  if (!sieve->is_puzzle || strstr(line, "): valid")) // as check --partial says
    return is_empty && record->role == QUEENS ? "the list is empty, and so no board" : NULL;
  if (may_constrain(data ? name : all, data) ||
      (!data && sieve->after_chess && role_of(all) > BLOCKED))
    return "it may be a constraint: write queen(1,2) or block(2,5), or put # before a comment";
  return NULL;
}

static nq_status sift(Sieve *sieve, Record *record, bool *data) {
  find_name(record);
  *data = is_data(record);
  const char *fault = fault_of(sieve, record, *data);
  if (fault)
    return refuse_line(sieve->scanner.error, record->line, "%s", fault);
  sieve->after_chess = *data ? record->kinds & CHESS : sieve->after_chess;
  // A line of prose is a heading for the squares below it, unless a size parts it from them.
  const Span all = {record->name.first, record->body.end};
  const unsigned role = *data ? record->role : record->follows ? 0 : role_of(all);
  if (role || record->stated_n)
    sieve->heading = record->stated_n && !*data && !(role & BLOCKED) ? 0 : role;
  record->role = sieve->heading;
  return NQ_OK;
}

nq_status next_data(Sieve *sieve, Record *record) {
  uint64_t skipped = 0, last_skipped = 0;
  int32_t stated_n = 0;
  bool after_gap = false;
  for (bool data = false; !data;) {
    nq_status status = next_record(&sieve->scanner, record);
    if (status || (status = sift(sieve, record, &data)))
      return status;
    const bool is_empty = record->name.first == record->body.end && !record->stated_n;
    stated_n = record->stated_n ? record->stated_n : stated_n;
    data |= record->is_last;
    after_gap |= !data && (!record->follows || (is_empty && sieve->scanner.line.has_token));
    if (!data && !record->follows && !is_empty) {
      skipped++;
      last_skipped = record->line;
    }
  }
  skipped -= last_skipped == record->line && record->follows && !record->is_last; // only a name
  sieve->skipped_lines += skipped;
  record->after_gap = after_gap;
  record->after_prose = skipped || stated_n;
  record->stated_n = stated_n;
  return NQ_OK;
}
