// Fills the rows from the middle up. Each queen is turned round the board until she is home again,
// and every square on the way is tested against flags for its row, column and diagonals.
#include "engine/symmetric/pairing.h"

#include "engine/poller.h"

typedef struct {
  int n, quarters; // of a turn
  int columns;     // in which a queen is sought
  uint64_t solutions;
  Poller poller;
  bool row[WIDEST_BOARD], column[WIDEST_BOARD], rising[2 * WIDEST_BOARD], falling[2 * WIDEST_BOARD];
} TurningSearch;

static nq_square turned(const TurningSearch *search, nq_square at) {
  for (int i = 0; i < search->quarters; i++)
    at = (nq_square){at.column, search->n - 1 - at.row};
  return at;
}

static void mark(TurningSearch *search, nq_square at, bool taken) {
  search->row[at.row] = search->column[at.column] = taken;
  search->rising[at.row + at.column] = search->falling[at.row - at.column + WIDEST_BOARD] = taken;
}

static bool is_attacked(const TurningSearch *search, nq_square at) {
  return search->row[at.row] | search->column[at.column] | search->rising[at.row + at.column] |
         search->falling[at.row - at.column + WIDEST_BOARD];
}

static void lift(TurningSearch *search, nq_square at, int queens) {
  for (; queens > 0; queens--, at = turned(search, at))
    mark(search, at, false);
}

// Returns how many queens it placed: the whole orbit, or none.
static int place_orbit(TurningSearch *search, nq_square home) {
  int placed = 0;
  nq_square at = home;
  do {
    if (is_attacked(search, at)) {
      lift(search, home, placed);
      return 0;
    }
    mark(search, at, true);
    placed++;
    at = turned(search, at);
  } while (at.row != home.row || at.column != home.column);
  return placed;
}

static void fill(TurningSearch *search, int row, int depth) {
  while (row >= 0 && search->row[row])
    row--;
  poller_step(&search->poller, depth);
  if (row < 0) {
    search->solutions++;
    return;
  }
  uint64_t choices = 0;
  for (int column = 0; column < search->columns; column++)
    choices |= (uint64_t)!is_attacked(search, (nq_square){row, column}) << column;
  for (uint64_t untried = choices; untried && !search->poller.stopped; untried &= untried - 1) {
    const nq_square at = {row, lowest_index(untried)};
    poller_mark(&search->poller, depth, choices, untried);
    const int placed = place_orbit(search, at);
    if (placed)
      fill(search, row - 1, depth + 1);
    lift(search, at, placed);
  }
}

nq_status symmetric_recount(const Task *task, const nq_square *given, int given_count, Reach reach,
                            const Poll *poll, uint64_t *solutions) {
  const int n = task->board.n, half = (n + 1) / 2;
  TurningSearch search = {.n = n,
                          .quarters = task->goal == GOAL_HALF_TURN ? 2 : 1,
                          .columns = reach == LEFT_HALF ? half : n,
                          .poller.poll = poll};
  bool possible = true;
  for (int i = 0; i < given_count; i++)
    possible = possible && place_orbit(&search, given[i]);
  if (possible)
    fill(&search, half - 1, 0);
  *solutions = search.solutions;
  return search.poller.stopped ? NQ_CANCELLED : NQ_OK;
}
