// Lexicographic order forces the search to go row by row, left to right, which is a poor way to
// find out that a prefix is hopeless: on a large board it can spend hours under one. So while many
// rows are left, it enters a square only after a look ahead has shown that a solution lies there.

#include "board/attack.h"
#include "engine/completion/completion.h"

enum { PLAIN_ROWS = 10 }; // with no more rows than this left, searching is cheaper than looking

typedef struct {
  const Constraints *board;
  nq_solution_fn on_solution;
  void *context;
  Poller poller;
  int columns[NQ_MAX_N];
} OrderedSearch;

static bool is_promising(OrderedSearch *search, int first_row, Front front) {
  const int rows = search->board->n - first_row;
  uint64_t open[NQ_MAX_N];
  for (int ahead = 0; ahead < rows; ahead++)
    open[ahead] = search->board->allowed[first_row + ahead] & front_safe(front, ahead);
  return complete_board(rows, open, &search->poller, search->columns + first_row);
}

// Tries each of the `safe` squares of `row`. Returns false once the caller has had enough.
static bool fill_from(OrderedSearch *search, int row, Front front, uint32_t safe) {
  const Constraints *board = search->board;
  const int rows_left = board->n - row;
  if (!poller_step(&search->poller, 0) ||
      (rows_left > PLAIN_ROWS && !is_promising(search, row, front)))
    return !search->poller.stopped;
  for (; safe; safe &= safe - 1) {
    search->columns[row] = lowest_index(safe) + 1;
    if (rows_left == 1) // one column is left, so this is the only square
      return !search->on_solution(search->columns, board->n, search->context);
    const Front below = front_after(RULE_QUEEN, front, lowest_bit(safe));
    const uint32_t safe_below = board->allowed[row + 1] & front_safe(below, 0);
    if (safe_below && !fill_from(search, row + 1, below, safe_below))
      return false;
  }
  return true;
}

void ordered_search(const Constraints *board, const Poll *poll, nq_solution_fn on_solution,
                    void *context) {
  OrderedSearch search = {
      .board = board, .on_solution = on_solution, .context = context, .poller.poll = poll};
  if (board->n > 0)
    fill_from(&search, 0, front_empty(board->n), board->allowed[0]);
  else
    on_solution(search.columns, 0, context);
}
