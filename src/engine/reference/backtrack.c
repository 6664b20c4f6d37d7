// The textbook search. It goes row by row and keeps three sets: the columns that are taken, the
// diagonals on which r + c is constant, and those on which r - c is.
#include "engine/reference/reference.h"

typedef struct {
  const Constraints *board;
  Visitor *visitor;
  int queens[NQ_MAX_N];
  bool columns[NQ_MAX_N + 1], sums[2 * NQ_MAX_N + 1], differences[2 * NQ_MAX_N];
} Backtrack;

static bool report(const Backtrack *search, nq_step_kind kind, int row, int column) {
  const Visitor *visitor = search->visitor;
  if (kind == NQ_STEP_SOLUTION && visitor->on_solution)
    return !visitor->on_solution(search->queens, row, visitor->context);
  return !visitor->on_step ||
         !visitor->on_step(&(nq_step){kind, row, column, search->queens}, visitor->context);
}

static bool is_safe(const Backtrack *search, int r, int c) {
  return !search->columns[c] && !search->sums[r + c] && !search->differences[r - c + NQ_MAX_N] &&
         search->board->allowed[r - 1] >> (c - 1) & 1;
}

static void set_taken(Backtrack *search, int r, int c, bool taken) {
  search->columns[c] = search->sums[r + c] = search->differences[r - c + NQ_MAX_N] = taken;
}

static bool fill_from(Backtrack *search, int r) {
  const int n = search->board->n;
  if (r > n)
    return report(search, NQ_STEP_SOLUTION, n, n > 0 ? search->queens[n - 1] : 0);
  for (int c = 1; c <= n; c++) {
    if (!is_safe(search, r, c)) {
      if (!report(search, NQ_STEP_ATTACKED, r, c))
        return false;
      continue;
    }
    search->queens[r - 1] = c;
    set_taken(search, r, c, true);
    if (!poller_step(&search->visitor->poller, 0) || !report(search, NQ_STEP_PLACE, r, c) ||
        !fill_from(search, r + 1))
      return false;
    set_taken(search, r, c, false);
    if (!report(search, NQ_STEP_BACK, r, c))
      return false;
  }
  return true;
}

void backtrack_search(const Constraints *board, Visitor *visitor) {
  fill_from(&(Backtrack){.board = board, .visitor = visitor}, 1);
}
