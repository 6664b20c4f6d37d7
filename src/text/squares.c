// A board as a list of squares, which may run over several records.
#include "base/bits.h"
#include "text/notations.h"

#include <stdlib.h>

static const char PAIR[] = "[#,#]", *const FORMS[] = {"Q@#", "@#",    "# / #",
                                                      "#-#", "# : #", "# -> #"};

// Records end after each pair of numbers in brackets, so there is one at most, at the end.
static bool find_pair(const Record *record, const List *list, Found *found) {
  const char *text = record->text, *bracket = strrchr(text, '['),
             *pair = bracket ? bracket + 1 : text;
  int32_t values[2];
  const char *end = match(pair, " # , # ", values);
  end = end ? end : match(pair, " # # ", values);
  if (!end || !has_only(end, ", ") || strchr(pair, '"') ||
      (bracket && !*record->stranger && text + strcspn(text, DIGITS) < bracket))
    return false;
  if (has_only(pair, "01, \t") && record->squares == 4 && !list->certain && !strchr(pair, ','))
    return false; // "01 10" is a grid
  *found = (Found){"", PAIR, {values[0], values[1]}, {pair - !!bracket, 0}};
  for (; found->name.text > text && is_letter(found->name.text[-1]); found->name.text--)
    found->name.length++;
  return true;
}

static const char *match_square(const char *text, Found *found) {
  for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
    int32_t values[2];
    const char *end = match(text, FORMS[i], values);
    const bool chess = i < 2;
    if (end && (!*end || is_separator(*end) || match(end, ". ", NULL)) &&
        (!chess || (values[1] && values[1] <= 26))) {
      *found = (Found){end, FORMS[i], {values[chess], values[!chess]}, {"@", chess}};
      return end + strspn(end, "." SEPARATORS);
    }
  }
  return NULL;
}

// These forms are common in prose, so they count only if they fill the rest of the record.
static const char *find_run(const Record *record) {
  const char *text = record->text, *first = text + strspn(text, SEPARATORS), *start = first;
  Found found;
  while (*start && !match_square(start, &found)) {
    start += strcspn(start, "=" SEPARATORS);
    start += strspn(start, "=" SEPARATORS);
  }
  const char *name_end = match(start, "# : ", &(int32_t){0}); // as in "Answer 1: 1/2 2/4 3/1 4/3"
  if (name_end && start > first && match_square(name_end + strspn(name_end, SEPARATORS), &found))
    start = name_end + strspn(name_end, SEPARATORS);
  size_t count = 0;
  const char *at = start;
  for (; at && *at; count++)
    at = match_square(at, &found);
  const char *before = start;
  while (before > first && is_separator(before[-1]))
    before--;
  const bool named = before > first + 1 &&
                     (strchr(":=", before[-1]) || (is_letter(before[-1]) && is_letter(before[-2])));
  const bool alone = count && start == first && (found.name.length || record->depth);
  return at && (count >= 3 ? named || start == first : alone) ? start : NULL;
}

bool next_square(const Record *record, const List *list, Found *found) {
  if (!found->at && find_pair(record, list, found))
    return true;
  const bool may_have_run =
      *record->stranger || (strchr(record->text, '-') && strpbrk(record->text, "23456789"));
  const char *at = found->at ? found->at : may_have_run ? find_run(record) : NULL;
  return at && match_square(at + strspn(at, "." SEPARATORS), found);
}

// A list in brackets ends with them. Any other ends with a line that makes it whole.
bool list_goes_on(const List *list, const Record *record, const Found *found) {
  const uint64_t depth = record->depth + (found->form != PAIR);
  if (depth > 1 || list->depth > 1)
    return depth == list->depth && record->floor + 1 >= depth;
  const bool whole = list->in_line > 1 && list->count >= (size_t)list->most;
  return record->line == list->line || (!record->after_gap && !whole);
}

nq_status add_to_list(List *list, const Record *record, const Found *found, Hints hints,
                      nq_error *error) {
  const Cell name = found->name;
  const bool blocked = name.length > 1 ? strncmp(name.text, "block", 5) == 0 : hints.blocked;
  const bool worded = *record->stranger || name.length,
             new_line = list->count && record->line != list->line;
  if (!list->board.queens.count && !blocked)
    snprintf(list->name, sizeof list->name, "%.*s", (int)LESSER(name.length, sizeof list->name),
             name.text);
  if (!blocked &&
      strncmp(list->name, name.text, LESSER(GREATER(name.length, 1), sizeof list->name - 1)) != 0 &&
      (name.length || *list->name))
    list->doubt_line = record->line;
  list->board.line = list->count++ ? list->board.line : record->line;
  list->in_line = new_line ? 1 : list->in_line + 1;
  list->line = record->line;
  list->depth = record->depth + (found->form != PAIR);
  list->most = GREATER(list->most, GREATER(found->square.row, found->square.column));
  list->worded |= worded;
  list->doubt_line =
      hints.doubt_line == record->line && name.length ? record->line : list->doubt_line;
  list->loose |= (list->depth < 2 && new_line) ||
                 (found->form == PAIR && list->count > 1 && *record->stranger && !name.length);
  return add_square(&list->board, blocked, found->square, record->line, error);
}

static int compare_squares(const void *first, const void *second) {
  const nq_square *a = first, *b = second;
  return a->row != b->row ? a->row - b->row : a->column - b->column;
}

// Notes which coordinates have a 0, and the greatest of each. Chess ranks count from the bottom.
static void survey(const Squares *squares, nq_square *least, nq_square *most) {
  for (const nq_square *at = squares->items; squares->count && at < squares->items + squares->count;
       at++) {
    *least = (nq_square){LESSER(least->row, at->row), LESSER(least->column, at->column)};
    *most = (nq_square){GREATER(most->row, at->row), GREATER(most->column, at->column)};
  }
}

static const char *settle_size(List *list, Hints hints, bool is_puzzle) {
  Board *board = &list->board;
  nq_square least = {1, 1}, most = {0, 0};
  survey(&board->queens, &least, &most);
  survey(&board->blocked, &least, &most);
  const int32_t from_zero = !least.row || !least.column, count = (int32_t)board->queens.count;
  const int32_t spanned = list->most + from_zero;
  const bool stated = hints.n >= spanned && (is_puzzle || count < spanned || board->blocked.count);
  board->n = stated ? hints.n : spanned;
  shift_squares(board, from_zero, from_zero);
  if (list->doubt_line)
    return "not all of the list is squares of one kind: show only the queens";
  if (hints.is_parameter && count)
    return "of a parameter file, only n and the blocks can be read";
  if (least.row != least.column && most.row != most.column && count == list->most)
    return "rows and columns seem to count one from 0 and the other from 1";
  if (!stated && count < board->n &&
      (is_puzzle || list->loose || count < 2 || board->blocked.count))
    return "the squares do not fill a board: put its size before them, as in n = 8";
  if (count > board->n && list->line > board->line)
    return "there are more queens than rows: put a blank line between boards";
  return NULL;
}

nq_status finish_list(List *list, Hints hints, bool is_puzzle, nq_error *error) {
  Board *board = &list->board;
  const bool of_queens =
      *list->name == 'Q' || board->blocked.count || (list->most == 1 && *list->name);
  if (list->worded && list->count < 3 && !of_queens &&
      !(*list->name == '@' && (hints.n || list->count > 1)) && (list->count == 1 || list->loose))
    return NQ_OK;
  const char *doubt = settle_size(list, hints, is_puzzle);
  if (doubt)
    return refuse_line(error, GREATER(board->line, list->doubt_line), "%s", doubt);
  if (board->n > board->largest_n)
    return refuse_size(error, board->line, board->largest_n);
  for (size_t i = 0; i < board->queens.count && *list->name == '@'; i++) // rank 1 is at the bottom
    board->queens.items[i].row = board->n + 1 - board->queens.items[i].row;
  for (Squares *squares = &board->queens; squares;
       squares = squares == &board->queens ? &board->blocked : NULL)
    if (squares->count)
      qsort(squares->items, squares->count, sizeof *squares->items, compare_squares);
  return NQ_OK;
}
