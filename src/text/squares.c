// A board as a list of squares, which may run over several phrases.
#include "base/bits.h"
#include "text/notations.h"

#include <stdlib.h>

// The forms that need no brackets. The first two are chess squares, which give the column first.
static const char *const forms[] = {"Q@#", "@#", "# / #", "#-#", "# : #", "# -> #"};
static const char CHESS[] = "@"; // stands for the name of an atom

// A phrase ends after a pair of numbers in brackets, so it has one at most.
static bool find_pair(const Phrase *phrase, const List *list, Found *found) {
  const char *text = phrase->text, *bracket = strrchr(text, '[');
  const char *pair = bracket ? bracket + 1 : text;
  int32_t values[2];
  const char *end = match(pair, " # , # ", values);
  end = end ? end : match(pair, " # # ", values);
  if (!end || !has_only(end, ", "))
    return false;
  const bool ends_columns = bracket && !*phrase->stranger && text + strcspn(text, DIGITS) < bracket;
  const bool is_grid = phrase->squares == 4 && !list->certain && // such as "01 10"
                       has_only(pair, strchr(pair, '"') ? "01 \t,\"" : "01 \t");
  if (ends_columns || is_grid)
    return false;
  Cell name = {bracket ? bracket : text, 0};
  for (; name.text > text && is_letter(name.text[-1]); name.text--)
    name.length++;
  *found =
      (Found){"", {values[0], values[1]}, name, phrase->depth, *phrase->stranger || name.length};
  return true;
}

// Returns where the next may begin.
static const char *match_square(const char *text, Found *found) {
  for (size_t i = 0; i < COUNT_OF(forms); i++) {
    int32_t values[2];
    const char *end = match(text, forms[i], values);
    const bool chess = i < 2;
    if (!end || (*end && !is_separator(*end) && strcmp(end, ".") != 0) ||
        (chess && (!values[1] || values[1] > 26)))
      continue;
    found->square = (nq_square){values[chess], values[!chess]};
    found->name = (Cell){CHESS, chess};
    return found->at = end + strspn(end, "." SEPARATORS);
  }
  return NULL;
}

// Those forms are common in prose, so they must fill the phrase, but for a name before them.
static const char *find_run(const Phrase *phrase) {
  const char *first = phrase->text + strspn(phrase->text, SEPARATORS), *start = first;
  Found found = {0};
  int32_t values[2];
  for (const char *after; *start; start += strspn(start, "=" SEPARATORS)) {
    after = match(start, "# : ", values); // as in "Answer 1: 1/2 2/4 3/1 4/3"
    if (match_square(start, &found) && !(after && match_square(after, &found)))
      break;
    start += strcspn(start, "=" SEPARATORS);
  }
  size_t count = 0;
  const char *at = start, *before = start;
  for (; at && *at; count++)
    at = match_square(at, &found);
  while (before > first && is_separator(before[-1]))
    before--;
  const bool named =
      before > first + 1 && (strchr(":=", before[-1]) || match(before - 2, "@@", values));
  const bool is_plain = count >= 3 || (count && (found.name.length || phrase->depth));
  return at && (start == first ? is_plain : named && count >= 3) ? start : NULL;
}

bool begins_like_list(const char *text) {
  const char *bracket = strrchr(text, '['), *at = bracket ? bracket : text;
  Found first = {0}, second = {0};
  at = match_square(at + strspn(at, SEPARATORS), &first);
  return at && match_square(at, &second) && strpbrk(second.at, DIGITS) &&
         (bracket || (first.name.length && second.name.length));
}

bool next_square(const Phrase *phrase, const List *list, Found *found) {
  if (found->at)
    return match_square(found->at, found);
  if (find_pair(phrase, list, found))
    return true;
  const bool is_bare =
      !*phrase->stranger && !(strchr(phrase->text, '-') && strpbrk(phrase->text, "23456789"));
  const char *run = is_bare ? NULL : find_run(phrase);
  *found = (Found){.depth = phrase->depth + 1, .worded = true};
  return run && match_square(run, found);
}

// A list in brackets ends with them. Any other ends at a gap, or with a line that makes it whole.
// One with a square a line may have gaps, once it is plainly a list.
bool list_goes_on(const List *list, const Phrase *phrase, const Found *found, bool after_gap) {
  if (found->depth > 1 || list->depth > 1)
    return found->depth == list->depth && (phrase->floor + 1 >= list->depth || list->run_goes_on);
  const bool whole = list->count >= (size_t)list->most;
  const bool is_plain = list->worded ? *list->name : list->most > 2;
  const bool ends = list->in_line == 1 ? after_gap && (whole || !is_plain) : after_gap || whole;
  return phrase->line == list->line || (!ends && found->worded == list->worded);
}

nq_status add_to_list(List *list, const Phrase *phrase, const Found *found, Hints hints,
                      nq_error *error) {
  char name[sizeof list->name];
  snprintf(name, sizeof name, "%.*s", (int)LESSER(found->name.length, sizeof name),
           found->name.text);
  const bool blocked = found->name.length > 1 ? match(name, "block", NULL) != NULL : hints.blocked;
  if (!blocked && !list->board.queens.count)
    memcpy(list->name, name, sizeof name);
  const bool is_chess = *name == *CHESS;
  const bool other_kind =
      (list->count && is_chess != list->is_chess) || (!blocked && strcmp(name, list->name) != 0);
  if (other_kind || (*name && hints.doubt_line == phrase->line))
    list->doubt_line = phrase->line;
  const bool new_line = list->count && phrase->line != list->line;
  const bool after_words =
      list->count && *phrase->stranger && !*name && found->depth == phrase->depth;
  list->loose |= after_words || (new_line && found->depth < 2);
  list->worded |= found->worded;
  list->is_chess = is_chess;
  list->run_goes_on = *found->at;
  list->has_zero |= !found->square.row || !found->square.column;
  list->most = GREATER(list->most, GREATER(found->square.row, found->square.column));
  list->in_line = new_line ? 1 : list->in_line + 1;
  list->title = list->count ? list->title : name_of(phrase);
  list->board.line = list->count++ ? list->board.line : phrase->line;
  list->line = phrase->line;
  list->depth = found->depth;
  return add_square(&list->board, blocked, found->square, phrase->line, error);
}

bool is_mere_mention(const List *list, Hints hints) {
  const bool is_chess = list->is_chess && (hints.n || list->count > 1);
  const bool is_board = is_chess || *list->name == 'Q' || list->board.blocked.count ||
                        (*list->name && list->most == 1);
  return list->worded && !is_board && list->count <= (list->loose ? 2 : 1);
}

// As in the pairs of Python's enumerate(), over columns that count from 1.
static bool mixes_numberings(const List *list) {
  bool zero[2] = {0}, most[2] = {0};
  for (size_t i = 0; i < list->board.queens.count; i++) {
    const nq_square queen = list->board.queens.items[i];
    zero[0] |= !queen.row, zero[1] |= !queen.column;
    most[0] |= queen.row == list->most, most[1] |= queen.column == list->most;
  }
  return zero[0] != zero[1] && most[0] == zero[1] && most[1] == zero[0] &&
         list->count == (size_t)list->most;
}

static const char *doubt_about(const List *list, Hints hints, bool size_is_guess, bool is_puzzle) {
  const Board *board = &list->board;
  if (list->doubt_line)
    return "not all of the list is squares of one kind: show only the queens";
  if (hints.is_parameter && board->queens.count)
    return "of a file of parameters, only n and the blocks can be read";
  if (mixes_numberings(list))
    return "rows and columns seem to count one from 0 and the other from 1";
  const bool is_sparse = 2 * board->queens.count <= (size_t)board->n;
  if (size_is_guess && (is_puzzle || list->loose || is_sparse || board->blocked.count))
    return "the squares do not fill a board: put its size before them, as in n = 8";
  if (board->queens.count > (size_t)board->n && list->line > board->line)
    return "there are more queens than rows: put a blank line between boards";
  return NULL;
}

static int compare_squares(const void *first, const void *second) {
  const nq_square *a = first, *b = second;
  return a->row != b->row ? a->row - b->row : a->column - b->column;
}

static void sort_squares(Squares *squares) {
  if (squares->count)
    qsort(squares->items, squares->count, sizeof *squares->items, compare_squares);
}

nq_status finish_list(List *list, Hints hints, bool is_puzzle, nq_error *error) {
  Board *board = &list->board;
  const int32_t spanned = list->most + list->has_zero;
  const bool fills = board->queens.count >= (size_t)spanned;
  const bool stated = hints.n >= spanned;
  board->n = stated ? hints.n : spanned;
  const char *doubt = doubt_about(list, hints, !stated && !fills, is_puzzle);
  if (doubt)
    return refuse_line(error, GREATER(board->line, list->doubt_line), "%s", doubt);
  shift_squares(board, list->has_zero, list->has_zero);
  for (size_t i = 0; i < board->queens.count + board->blocked.count && list->is_chess; i++)
    square_at(board, i)->row = board->n + 1 - square_at(board, i)->row; // rank 1 is the bottom row
  sort_squares(&board->queens);
  sort_squares(&board->blocked);
  return NQ_OK;
}
