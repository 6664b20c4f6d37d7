#include "engine/reference/reference.h"

typedef struct {
  const Constraints *board;
  int given, rows;
  void (*visit)(const int *columns, void *context); // NULL if every level is to be counted
  void *context;
  uint64_t *nodes;
  Poller poller;
  int columns[NQ_MAX_N];
  uint32_t attacks[NQ_MAX_N][NQ_MAX_N]; // by the queen's column, and the distance in rows
} PlainSearch;

// `open` has the squares left in each row from `row` on.
static void fill(PlainSearch *search, int row, const uint32_t *open) {
  const int depth = row - search->given;
  if (depth >= 0)
    search->nodes[row]++;
  poller_step(&search->poller, depth);
  if (row >= search->rows) {
    if (search->visit)
      search->visit(search->columns, search->context);
    return;
  }
  const uint32_t choices = depth < 0 ? open[row] & 1U << search->columns[row] : open[row];
  for (uint32_t untried = choices; untried && !search->poller.stopped; untried &= untried - 1) {
    const int column = search->columns[row] = lowest_index(untried);
    if (depth >= 0)
      poller_mark(&search->poller, depth, choices, untried);
    uint32_t left[NQ_MAX_N];
    bool has_closed_row = false;
    for (int later = row + 1; later < search->rows; later++) {
      left[later] = open[later] & ~search->attacks[column][later - row];
      has_closed_row |= !left[later];
    }
    if (!search->visit || !has_closed_row)
      fill(search, row + 1, left);
  }
}

static nq_status run(PlainSearch *search, const int *columns) {
  const Constraints *board = search->board;
  for (int column = 0; column < board->n; column++)
    for (int distance = 1; distance < board->n; distance++)
      search->attacks[column][distance] =
          (uint32_t)attacked_in_row(board->rule, board->n, 1U << column, distance);
  for (int row = 0; row < search->given; row++)
    search->columns[row] = columns[row];
  fill(search, 0, board->allowed);
  return search->poller.stopped ? NQ_CANCELLED : NQ_OK;
}

nq_status plain_search(const Constraints *board, const int *columns, int given, int rows,
                       const Poll *poll, uint64_t nodes[NQ_MAX_VALUES]) {
  PlainSearch search = {.board = board, .poller.poll = poll, .given = given, .rows = rows};
  search.nodes = nodes;
  return run(&search, columns);
}

nq_status plain_visit(const Constraints *board, const int *columns, int given, const Poll *poll,
                      void (*visit)(const int *columns, void *context), void *context) {
  uint64_t nodes[NQ_MAX_VALUES] = {0};
  PlainSearch search = {board, given, board->n, visit, context, nodes, .poller.poll = poll};
  return run(&search, columns);
}
