// The sparse engine, for boards with few open squares. It searches as `list` and `solve` do when
// they look ahead: the tightest row or column first, and no further where the rows have too few
// lines between them. A step costs a hundred of the bitmask engine's, but there can be a million
// times fewer.
//
// The units are one level of that search's tree, in its order.
#include "base/clock.h"
#include "base/random.h"
#include "engine/completion/completion.h"
#include "engine/position.h"
#include "engine/reference/reference.h"

#include <stdlib.h>

// The level is the first with 2^k nodes, where k is the open squares in 32s, or this if less. Both
// numbers belong to the checkpoint format.
enum { SQUARES_A_DOUBLING = 32, MOST_DOUBLINGS = 15 };

enum { STEPS_A_MATCHING = 64 };

typedef struct {
  Grid grid;
  Position units[];
} State;

static const State *state_of(const Split *split) {
  return split->state;
}

static bool supports(const Task *task) {
  return task->goal == GOAL_SOLUTIONS;
}

static double quick_cost(const Constraints *board) {
  return 6e-8 * probe_tree(board, FILL_TIGHTEST, 0).nodes;
}

// Counts the nodes `depth` levels down, and lists them in `found` unless that is NULL.
static uint64_t list_level(const Grid *grid, const Position *position, int depth, Position *found) {
  if (depth == 0 && found)
    *found = *position;
  if (depth == 0)
    return 1;
  uint64_t count = 0;
  for (Line line = tightest_line(grid, position); line.open; line.open &= line.open - 1) {
    const Position child = position_after(position, line);
    count += list_level(grid, &child, depth - 1, found ? found + count : NULL);
  }
  return count;
}

static nq_status split_task(Split *split) {
  const Constraints *board = &split->task.board;
  const Grid grid = grid_of(board);
  const Position root = position_empty(board->n);
  int squares = 0, depth = 0;
  for (int row = 0; row < board->n; row++)
    squares += bit_count(board->allowed[row]);
  const uint64_t enough = 1U << LESSER(squares / SQUARES_A_DOUBLING, MOST_DOUBLINGS);
  split->units = !is_hopeless(&split->task);
  while (split->units > 0 && split->units < enough && depth < board->n)
    split->units = list_level(&grid, &root, ++depth, NULL);
  split->neighbours = 1;
  split->shared_bytes = sizeof(State) + split->units * sizeof(Position);
  State *state = split->state = malloc(split->shared_bytes);
  if (!state || split->units == 0)
    return state ? NQ_OK : NQ_NO_MEMORY;
  state->grid = grid;
  split->unit_cost = 1e-6 + quick_cost(board) / (double)split->units;
  list_level(&grid, &root, depth, state->units);
  return NQ_OK;
}

typedef struct {
  const Split *split;
  uint64_t solutions;
  Poller poller;
} Descent;

// Those that each row has or may still take.
static void open_squares(const Split *split, const Position *position, uint64_t *open) {
  for (int row = 0; row < split->task.board.n; row++)
    open[row] = position->unfilled[ROWS] >> row & 1
                    ? line_at(&state_of(split)->grid, position, ROWS, row).open
                    : 1U << position->columns[row];
}

// The look-ahead of `list`, which learns where a board is tight and so refutes it sooner.
static bool is_promising(const Split *split, uint64_t unit, Poller *poller) {
  uint64_t open[NQ_MAX_N];
  int columns[NQ_MAX_N];
  open_squares(split, &state_of(split)->units[unit], open);
  return complete_board(split->task.board.n, open, poller, columns);
}

static bool lacks_lines(const Split *split, const Position *position) {
  uint64_t open[NQ_MAX_N];
  open_squares(split, position, open);
  return plainly_unsolvable(split->task.board.n, open);
}

static void descend(Descent *descent, const Position *position, int depth) {
  poller_step(&descent->poller, depth);
  if (!position->unfilled[ROWS]) {
    descent->solutions++;
    return;
  }
  const uint64_t steps_before = descent->poller.steps, solutions_before = descent->solutions;
  const Line all = tightest_line(&state_of(descent->split)->grid, position);
  for (Line line = all; line.open && !descent->poller.stopped; line.open &= line.open - 1) {
    // A matching is dear, so it waits until the search here has cost more and found nothing.
    if (descent->solutions == solutions_before &&
        descent->poller.steps - steps_before > STEPS_A_MATCHING &&
        lacks_lines(descent->split, position))
      return;
    poller_mark(&descent->poller, depth, all.open, line.open);
    const Position child = position_after(position, line);
    descend(descent, &child, depth + 1);
  }
}

static nq_status count_unit(const Split *split, void *workspace, uint64_t unit, const Poll *poll,
                            Yield *yield) {
  (void)workspace;
  Poller poller = {.poll = poll};
  Descent descent = {.split = split, .poller.poll = poll};
  if (is_promising(split, unit, &poller))
    descend(&descent, &state_of(split)->units[unit], 0);
  yield->counts.value[0] = descent.solutions;
  yield->nodes = descent.poller.steps;
  return poller.stopped || descent.poller.stopped ? NQ_CANCELLED : NQ_OK;
}

static void add_solution(const int *columns, void *counts) {
  (void)columns;
  ((Counts *)counts)->value[0]++;
}

// Takes nothing from the unit but where its queens stand.
static nq_status recount_unit(const Split *split, uint64_t unit, const Poll *poll, Counts *counts) {
  const Position *position = &state_of(split)->units[unit];
  Constraints board = split->task.board;
  for (uint32_t rows = low_bits(board.n) & ~position->unfilled[ROWS]; rows; rows &= rows - 1) {
    const int row = lowest_index(rows);
    const uint32_t queen = 1U << position->columns[row];
    for (int other = 0; other < board.n; other++)
      board.allowed[other] &=
          other == row ? queen
                       : ~(uint32_t)attacked_in_row(RULE_QUEEN, board.n, queen, abs(other - row));
  }
  return plain_visit(&board, NULL, 0, poll, add_solution, counts);
}

// As in the bitmask engine. Returns false if the search from `position` is too long to time.
static bool time_path(const Split *split, const Position *position, double scale, uint64_t *seed,
                      double *seconds) {
  Line line = {0};
  if (position->unfilled[ROWS])
    line = tightest_line(&state_of(split)->grid, position);
  if (line.open) {
    const int choices = bit_count(line.open);
    line.open = random_bit(seed, line.open);
    const Position child = position_after(position, line);
    if (!time_path(split, &child, scale * choices, seed, seconds))
      return false;
  }
  Descent descent = {.split = split, .poller.poll = &IMPATIENT};
  const double began = cpu_seconds();
  descend(&descent, position, 0);
  if (!descent.poller.stopped)
    *seconds = scale * (cpu_seconds() - began);
  return !descent.poller.stopped;
}

static nq_status time_sample(const Split *split, void *workspace, uint64_t unit, uint64_t seed,
                             const Poll *poll, double *seconds) {
  (void)workspace;
  Poller poller = {.poll = poll};
  const Instant began = instant_now();
  const bool promising = is_promising(split, unit, &poller);
  const double looking = cpu_seconds() - began.cpu;
  if (promising)
    time_path(split, &state_of(split)->units[unit], 1, &seed, seconds);
  *seconds = (looking + *seconds) * stretch_since(began);
  return poller.stopped ? NQ_CANCELLED : NQ_OK;
}

const Engine sparse_engine = {.name = "sparse",
                              .unit_version = 1,
                              .quick_n = 14,
                              .supports = supports,
                              .split = split_task,
                              .quick_cost = quick_cost,
                              .count = count_unit,
                              .recount = recount_unit,
                              .time_sample = time_sample};
