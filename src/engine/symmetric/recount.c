// Fills the rows from the top. Each queen is turned round the board until she is home again, and
// every square on the way is tested against flags for its row, column and diagonals.
#include "engine/symmetric/recount.h"

enum { STEPS_A_POLL = 1 << 14 };

typedef struct {
  int n, quarters; // of a turn
  const Poll *poll;
  uint64_t solutions, steps;
  bool stopped;
  bool row[NQ_MAX_N], column[NQ_MAX_N], rising[2 * NQ_MAX_N], falling[2 * NQ_MAX_N];
} Search;

static nq_square turned(const Search *search, nq_square at) {
  for (int i = 0; i < search->quarters; i++)
    at = (nq_square){at.column, search->n - 1 - at.row};
  return at;
}

static void mark(Search *search, nq_square at, bool taken) {
  search->row[at.row] = search->column[at.column] = taken;
  search->rising[at.row + at.column] = search->falling[at.row - at.column + NQ_MAX_N] = taken;
}

static void lift(Search *search, nq_square at, int queens) {
  for (; queens > 0; queens--, at = turned(search, at))
    mark(search, at, false);
}

// Returns how many queens it placed: the whole orbit, or none.
static int place_orbit(Search *search, nq_square home) {
  int placed = 0;
  nq_square at = home;
  do {
    if (search->row[at.row] | search->column[at.column] | search->rising[at.row + at.column] |
        search->falling[at.row - at.column + NQ_MAX_N]) {
      lift(search, home, placed);
      return 0;
    }
    mark(search, at, true);
    placed++;
    at = turned(search, at);
  } while (at.row != home.row || at.column != home.column);
  return placed;
}

static void fill(Search *search, int row) {
  while (row < search->n && search->row[row])
    row++;
  search->solutions += row == search->n;
  if (++search->steps % STEPS_A_POLL == 0 && poll_stop(search->poll))
    search->stopped = true;
  for (nq_square at = {row, 0}; row < search->n && at.column < search->n && !search->stopped;
       at.column++) {
    int placed = place_orbit(search, at);
    if (placed)
      fill(search, row + 1);
    lift(search, at, placed);
  }
}

nq_status symmetric_recount(const Task *task, const nq_square *given, int given_count,
                            const Poll *poll, uint64_t *solutions) {
  Search search = {
      .n = task->board.n, .quarters = task->goal == GOAL_HALF_TURN ? 2 : 1, .poll = poll};
  bool possible = true;
  for (int i = 0; i < given_count; i++)
    possible = possible && place_orbit(&search, given[i]);
  if (possible)
    fill(&search, 0);
  *solutions = search.solutions;
  return search.stopped ? NQ_CANCELLED : NQ_OK;
}
