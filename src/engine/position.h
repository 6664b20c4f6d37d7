// A board on which some queens stand, in any rows. Every row and every column needs a queen, so a
// search may fill any of them next, and dead ends show soonest if it takes the tightest.
//
// The sparse engine's units are made of these choices, so they belong to the checkpoint format.
#ifndef ENGINE_POSITION_H
#define ENGINE_POSITION_H

#include "board/board.h"

typedef enum { ROWS, COLUMNS } Way;

// The allowed squares both ways round: bit c of allowed[ROWS][r] is bit r of allowed[COLUMNS][c].
typedef struct {
  uint32_t allowed[2][NQ_MAX_N];
} Grid;

// A queen on square s of line l has bit l + s of `rising`, and bit LAST_LINE - l + s of that way's
// `falling`.
typedef struct {
  uint32_t unfilled[2];
  uint64_t rising, falling[2];
  uint8_t columns[NQ_MAX_N]; // of the filled rows' queens
} Position;

enum { LAST_LINE = NQ_MAX_N - 1 };

typedef struct {
  Way way;
  int index;
  uint32_t open;
} Line;

static inline Grid grid_of(const Constraints *board) {
  Grid grid = {0};
  for (int row = 0; row < board->n; row++) {
    grid.allowed[ROWS][row] = board->allowed[row];
    for (uint32_t squares = board->allowed[row]; squares; squares &= squares - 1)
      grid.allowed[COLUMNS][lowest_index(squares)] |= 1U << row;
  }
  return grid;
}

static inline Position position_empty(int n) {
  return (Position){.unfilled = {low_bits(n), low_bits(n)}};
}

ALWAYS_INLINE Line line_at(const Grid *grid, const Position *position, Way way, int index) {
  const uint64_t attacked =
      position->rising >> index | position->falling[way] >> (LAST_LINE - index);
  return (Line){way, index,
                grid->allowed[way][index] & position->unfilled[!way] & ~(uint32_t)attacked};
}

// The line with the fewest open squares; of several, a row before a column, and then the first.
// Some row must be unfilled. There are as many columns left, so one word counts a line of each
// kind.
static inline Line tightest_line(const Grid *grid, const Position *position) {
  int least[2] = {INT32_MAX, INT32_MAX}; // open squares, and then the index
  for (uint32_t rows = position->unfilled[ROWS], columns = position->unfilled[COLUMNS]; rows;
       rows &= rows - 1, columns &= columns - 1) {
    const Line row = line_at(grid, position, ROWS, lowest_index(rows));
    const Line column = line_at(grid, position, COLUMNS, lowest_index(columns));
    const uint64_t sums = count_bits_by_byte((uint64_t)column.open << 32 | row.open) * 0x01010101;
    least[ROWS] = LESSER(least[ROWS], (uint8_t)(sums >> 24) * NQ_MAX_N + row.index);
    least[COLUMNS] = LESSER(least[COLUMNS], (uint8_t)(sums >> 56) * NQ_MAX_N + column.index);
  }
  const Way way = least[COLUMNS] / NQ_MAX_N < least[ROWS] / NQ_MAX_N ? COLUMNS : ROWS;
  return line_at(grid, position, way, least[way] % NQ_MAX_N);
}

// With a queen on the lowest of the line's open squares.
ALWAYS_INLINE Position position_after(const Position *position, Line line) {
  const int row = line.way == ROWS ? line.index : lowest_index(line.open);
  const int column = line.way == ROWS ? lowest_index(line.open) : line.index;
  Position next = *position;
  next.unfilled[ROWS] ^= 1U << row;
  next.unfilled[COLUMNS] ^= 1U << column;
  next.rising |= UINT64_C(1) << (row + column);
  next.falling[ROWS] |= UINT64_C(1) << (LAST_LINE - row + column);
  next.falling[COLUMNS] |= UINT64_C(1) << (LAST_LINE - column + row);
  next.columns[row] = (uint8_t)column;
  return next;
}

// ---- tree_probe.c: estimates a search tree by stochastic enumeration (Rubinstein, 2013). A probe
// goes down the tree a level at a time. Where a level has too many nodes, it keeps a random one of
// every k, which then stands for all k. So its mean is the true count, as for Knuth's single walk
// (1975). But a dead end's place goes to a node that lives, so a probe reaches solutions that are
// far too rare for a walk, and no one of them carries a freak weight.
//
// A seed gives the same figures on every machine.

typedef enum { FILL_TIGHTEST, FILL_FROM_THE_TOP } FillOrder;

typedef struct {
  double nodes, solutions;
  double classes[NQ_MAX_N + 1]; // the solutions by their queens on the fuller colour
  bool is_exact;                // it left nothing out
} Probe;

// Takes about a millisecond at most. Not for the torus.
Probe probe_tree(const Constraints *board, FillOrder order, uint64_t seed);

#endif
