#include "engine/tree_probe.h"

#include "base/random.h"

// A third of the rows gives the least error for the time, on the boards from 24 to 32.
enum { ROWS_A_SEARCHED_ROW = 3 };

typedef struct {
  const Constraints *board;
  uint128 paths; // that the walk stands for
  Counts *by_black;
} Probe;

static int is_black(int row, uint32_t square) {
  return (row + lowest_index(square)) % 2 == 0;
}

static void search_rest(const Probe *probe, int row, const Front *front, int black) {
  const Constraints *board = probe->board;
  if (row == board->n) {
    probe->by_black->value[black] += probe->paths;
    return;
  }
  for (uint32_t open = front_safe(*front, 0) & board->allowed[row]; open; open &= open - 1) {
    const Front next = front_after(board->rule, *front, lowest_bit(open));
    if (front_safe(next, 0) || !next.columns)
      search_rest(probe, row + 1, &next, black + is_black(row, open));
  }
}

void probe_by_colour(const Constraints *board, uint64_t *random, Counts *by_black) {
  const int walked_rows = board->n - board->n / ROWS_A_SEARCHED_ROW;
  Probe probe = {board, 1, by_black};
  Front front = front_empty(board->n);
  int black = 0;
  for (int row = 0; row < walked_rows; row++) {
    uint32_t open = front_safe(front, 0) & board->allowed[row];
    if (!open)
      return;
    const uint64_t choices = (uint64_t)bit_count(open);
    probe.paths *= choices;
    for (uint64_t skip = (random_next(random) >> 32) * choices >> 32; skip > 0; skip--)
      open &= open - 1;
    front = front_after(board->rule, front, lowest_bit(open));
    black += is_black(row, open);
  }
  search_rest(&probe, walked_rows, &front, black);
}

double probe_tree(const Constraints *board, uint64_t *random) {
  Counts by_black = {0};
  probe_by_colour(board, random, &by_black);
  uint128 all = 0;
  for (int black = 0; black <= board->n; black++)
    all += by_black.value[black];
  return (double)all;
}
