// Counts the solutions that a half turn, or a quarter turn, leaves as they are.
//
// Such a solution is made of whole orbits of two or four queens, with one more on the centre of an
// odd board, so the search places an orbit at a time. It takes the rows from the middle outwards,
// where the diagonals are longest and prune most. A unit is a choice of the first few orbits, with
// the first queen in the left half and a weight of 2 for the mirror image.
#include "base/memory.h"
#include "engine/poller.h"
#include "engine/symmetric/pairing.h"

#include <math.h>

enum {
  MOST_UNIT_ORBITS = 3, // these two fix the units, and so belong to the checkpoint format
  FEWEST_ORBITS_LEFT = 6
};

// The lines that some queens hold: bit r + c of `rising`, and bit c - r + n - 1 of `falling`.
typedef struct {
  uint64_t rising, falling;
  uint32_t rows, columns;
} HeldLines;

typedef struct {
  uint8_t row[MOST_UNIT_ORBITS], column[MOST_UNIT_ORBITS];
} Opening;

typedef struct {
  int n, unit_orbits;
  HeldLines centre;
  HeldLines orbit[NQ_MAX_N / 2][NQ_MAX_N]; // of each square in the top half
  uint32_t peaceful[NQ_MAX_N / 2];         // the squares whose orbit does not attack itself
  Opening openings[];
} Orbits;

static HeldLines join(HeldLines a, HeldLines b) {
  return (HeldLines){a.rising | b.rising, a.falling | b.falling, a.rows | b.rows,
                     a.columns | b.columns};
}

static HeldLines lines_of(int n, int row, int column) {
  return (HeldLines){UINT64_C(1) << (row + column), UINT64_C(1) << (column - row + n - 1),
                     1U << row, 1U << column};
}

static void find_orbits(Orbits *orbits, int size) {
  const int n = orbits->n;
  for (int row = 0; row < n / 2; row++) {
    for (int column = 0; column < n; column++) {
      HeldLines lines = join(lines_of(n, row, column), lines_of(n, n - 1 - row, n - 1 - column));
      if (size == 4)
        lines =
            join(lines, join(lines_of(n, column, n - 1 - row), lines_of(n, n - 1 - column, row)));
      orbits->orbit[row][column] = lines;
      if (bit_count(lines.rows) == size && bit_count(lines.columns) == size &&
          bit_count(lines.rising) == size && bit_count(lines.falling) == size)
        orbits->peaceful[row] |= 1U << column;
    }
  }
  if (n % 2)
    orbits->centre = lines_of(n, n / 2, n / 2);
}

// The empty row of the top half that is nearest the middle, or -1 if the board is full.
static int next_row(const Orbits *orbits, HeldLines lines) {
  uint32_t empty = ~lines.rows & low_bits(orbits->n / 2);
  return empty ? highest_index(empty) : -1;
}

// The lines are symmetric too, so if one square of an orbit is open, all are.
static uint32_t open_squares(const Orbits *orbits, HeldLines lines, int row) {
  return orbits->peaceful[row] &
         ~(lines.columns |
           (uint32_t)(lines.rising >> row | lines.falling >> (orbits->n - 1 - row)));
}

static void list_openings(Orbits *orbits, HeldLines lines, Opening opening, int depth,
                          uint64_t *count) {
  const int row = next_row(orbits, lines);
  if (depth == orbits->unit_orbits || row < 0) {
    orbits->openings[(*count)++] = opening;
    return;
  }
  uint32_t open = open_squares(orbits, lines, row) & low_bits(orbits->n / (depth == 0 ? 2 : 1));
  for (; open; open &= open - 1) {
    opening.row[depth] = (uint8_t)row;
    opening.column[depth] = (uint8_t)lowest_index(open);
    list_openings(orbits, join(lines, orbits->orbit[row][lowest_index(open)]), opening, depth + 1,
                  count);
  }
}

static bool supports(const Task *task) {
  return (task->goal == GOAL_HALF_TURN || task->goal == GOAL_QUARTER_TURN) &&
         !task->board.restricted && task->board.n <= NQ_MAX_N;
}

static nq_status split_task(Split *split) {
  const int n = split->task.board.n, size = split->task.goal == GOAL_HALF_TURN ? 2 : 4;
  const int unit_orbits = GREATER(0, LESSER(MOST_UNIT_ORBITS, n / size - FEWEST_ORBITS_LEFT));
  size_t room = 1;
  for (int i = 0; i < unit_orbits; i++)
    room *= (size_t)n;
  split->shared_bytes = sizeof(Orbits) + room * sizeof(Opening);
  Orbits *orbits = allocate_zeroed_lines(split->shared_bytes);
  if (!orbits)
    return NQ_NO_MEMORY;
  split->state = orbits;
  split->neighbours = 1;
  orbits->n = n;
  orbits->unit_orbits = unit_orbits;
  find_orbits(orbits, size);
  list_openings(orbits, orbits->centre, (Opening){{0}, {0}}, 0, &split->units);
  split->unit_cost = 1e-6 + 5 * pow(3, 2.0 * n / size - 26) / (double)GREATER(split->units, 1);
  return NQ_OK;
}

typedef struct {
  const Orbits *orbits;
  Poller poller;
} OrbitSearch;

static uint64_t complete(OrbitSearch *search, HeldLines lines, int row, uint32_t choices,
                         int depth) {
  uint64_t solutions = 0;
  poller_step(&search->poller, depth);
  for (uint32_t open = choices; open && !search->poller.stopped; open &= open - 1) {
    poller_mark(&search->poller, depth, choices, open);
    HeldLines more = join(lines, search->orbits->orbit[row][lowest_index(open)]);
    int next = next_row(search->orbits, more);
    uint32_t next_open = next < 0 ? 0 : open_squares(search->orbits, more, next);
    solutions += next_open ? complete(search, more, next, next_open, depth + 1) : next < 0;
  }
  return solutions;
}

static unsigned weight(const Orbits *orbits) {
  return orbits->unit_orbits > 0 ? 2 : 1;
}

static nq_status count_unit(const Split *split, void *workspace, uint64_t unit, const Poll *poll,
                            Yield *yield) {
  (void)workspace;
  const Orbits *orbits = split->state;
  const Opening *opening = &orbits->openings[unit];
  HeldLines lines = orbits->centre;
  for (int i = 0; i < orbits->unit_orbits; i++)
    lines = join(lines, orbits->orbit[opening->row[i]][opening->column[i]]);
  OrbitSearch search = {.orbits = orbits, .poller.poll = poll};
  int row = next_row(orbits, lines);
  uint64_t solutions =
      row < 0 ? 1 : complete(&search, lines, row, open_squares(orbits, lines, row), 0);
  yield->counts.value[0] = (uint128)solutions * weight(orbits);
  yield->nodes = search.poller.steps;
  return search.poller.stopped ? NQ_CANCELLED : NQ_OK;
}

static nq_status recount_unit(const Split *split, uint64_t unit, const Poll *poll, Counts *counts) {
  const Orbits *orbits = split->state;
  nq_square given[MOST_UNIT_ORBITS] = {{0}};
  for (int i = 0; i < orbits->unit_orbits; i++)
    given[i] = (nq_square){orbits->openings[unit].row[i], orbits->openings[unit].column[i]};
  uint64_t solutions = 0;
  nq_status status =
      symmetric_recount(&split->task, given, orbits->unit_orbits, WHOLE_ROW, poll, &solutions);
  counts->value[0] = (uint128)solutions * weight(orbits);
  return status;
}

const Engine symmetric_engine = {
    .name = "symmetric",
    .unit_version = 1,
    .supports = supports,
    .split = split_task,
    .count = count_unit,
    .recount = recount_unit,
};
