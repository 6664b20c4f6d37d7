#include "engine/plain_search.h"

enum { STEPS_A_POLL = 1 << 14 };

typedef struct {
  const Constraints *board;
  const Poll *poll;
  const int *given;
  int given_rows, rows;
  uint64_t *nodes, steps;
  bool stopped;
  bool column[NQ_MAX_N], rising[2 * NQ_MAX_N], falling[2 * NQ_MAX_N];
} Search;

static void mark(Search *search, int row, int column, bool taken) {
  search->column[column] = taken;
  search->rising[row + column] = taken;
  search->falling[row - column + NQ_MAX_N] = taken;
}

static void fill(Search *search, int row) {
  const int n = search->board->n;
  if (row >= search->given_rows)
    search->nodes[row]++;
  if (++search->steps % STEPS_A_POLL == 0 && poll_stop(search->poll))
    search->stopped = true;
  for (int column = 0; row < search->rows && column < n && !search->stopped; column++) {
    bool taken = search->column[column] | search->rising[row + column] |
                 search->falling[row - column + NQ_MAX_N];
    if (taken || !(search->board->allowed[row] >> column & 1))
      continue;
    if (row < search->given_rows && column != search->given[row])
      continue;
    mark(search, row, column, true);
    fill(search, row + 1);
    mark(search, row, column, false);
  }
}

nq_status plain_search(const Constraints *board, const int *columns, int given, int rows,
                       const Poll *poll, uint64_t nodes[NQ_MAX_VALUES]) {
  Search search = {
      .board = board, .poll = poll, .given = columns, .given_rows = given, .rows = rows};
  search.nodes = nodes;
  fill(&search, 0);
  return search.stopped ? NQ_CANCELLED : NQ_OK;
}
