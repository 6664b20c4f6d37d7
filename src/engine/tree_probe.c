#include "engine/position.h"

#include "base/random.h"

#include <math.h>

enum { MOST_KEPT = 512 };

typedef struct {
  int count;
  Position positions[MOST_KEPT];
  Line lines[MOST_KEPT]; // that each fills next
} Level;

// A position knows only a queen's moves, so a superqueen's leaps are struck out here.
static uint32_t leapt_to(const Position *position, int n, int row) {
  uint32_t squares = 0;
  for (int above = GREATER(0, row - 2); above < row; above++)
    squares |=
        (uint32_t)attacked_in_row(RULE_SUPERQUEEN, n, 1U << position->columns[above], row - above);
  return squares;
}

// An empty board has no tight lines until it is half full. Its rows from the middle outwards then
// give a third of the variance for the time.
static Line next_line(const Constraints *board, const Grid *grid, FillOrder order, int depth,
                      const Position *position) {
  if (order == FILL_FROM_THE_TOP || board->rule == RULE_SUPERQUEEN) {
    Line row = line_at(grid, position, ROWS, depth);
    row.open &= board->rule == RULE_SUPERQUEEN ? ~leapt_to(position, board->n, depth) : UINT32_MAX;
    return row;
  }
  if (!board->restricted && depth < board->n / 2)
    return line_at(grid, position, ROWS, from_middle(board->n, depth));
  return tightest_line(grid, position);
}

// Takes the children in runs of `stride`, and keeps a random one of each run.
static void thin_out(const Level *parents, int stride, uint64_t *random, Level *kept) {
  kept->count = 0;
  int passed = 0, wanted = (int)random_below(random, (uint64_t)stride);
  for (int i = 0; i < parents->count; i++)
    for (Line line = parents->lines[i]; line.open; line.open &= line.open - 1)
      if (passed++ == wanted) {
        kept->positions[kept->count++] = position_after(&parents->positions[i], line);
        wanted = kept->count * stride + (int)random_below(random, (uint64_t)stride);
      }
}

static int class_of(const Position *solution, int n) {
  int black = 0;
  for (int row = 0; row < n; row++)
    black += (row + solution->columns[row]) % 2;
  return GREATER(black, n - black);
}

Probe probe_tree(const Constraints *board, FillOrder order, uint64_t seed) {
  const Grid grid = grid_of(board);
  Level even, odd, *level = &even;
  level->count = 1;
  level->positions[0] = position_empty(board->n);
  Probe probe = {0};
  double weight = 1; // of each node that is kept
  uint64_t random = scramble(seed);
  for (int depth = 0; depth < board->n; depth++) {
    int children = 0;
    for (int i = 0; i < level->count; i++) {
      level->lines[i] = next_line(board, &grid, order, depth, &level->positions[i]);
      children += bit_count(level->lines[i].open);
    }
    const int stride = GREATER(1, (children + MOST_KEPT - 1) / MOST_KEPT);
    probe.nodes = fma(weight, children, probe.nodes); // rounds alike everywhere
    weight *= stride;
    Level *next = depth % 2 ? &even : &odd;
    thin_out(level, stride, &random, next);
    level = next;
  }
  for (int i = 0; i < level->count; i++)
    probe.classes[class_of(&level->positions[i], board->n)] += weight;
  probe.solutions = weight * level->count;
  probe.is_exact = weight == 1;
  return probe;
}
