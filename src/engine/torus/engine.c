// Counts queens on a torus, by the least solution of each class (see classes.h).
//
// A unit is a way to fill the first few rows, from column 0, in which no queens attack each other
// and no three are an image of a lesser start. Units are in lexicographic order. By Polya's theorem
// there is no solution unless n is coprime to 6, so the other boards have no units.
#include "base/error.h"
#include "base/memory.h"
#include "engine/reference/reference.h"
#include "engine/torus/classes.h"

#include <math.h>

enum { START_ROWS = 3, MOST_UNIT_ROWS = 7 };

typedef struct {
  uint8_t columns[MOST_UNIT_ROWS];
} Opening;

typedef struct {
  int second, third; // columns
  uint64_t end;      // the unit after its last
} Start;

typedef struct {
  Symmetries symmetries;
  int start_count;
  Start starts[NQ_MAX_N * NQ_MAX_N];
  Opening openings[];
} Units;

typedef struct {
  Bars bars;
  int barred_starts; // the first so many are in `bars`
  const TorusKernel *kernel;
} Workspace;

static bool supports(const Task *task) {
  return task->goal == GOAL_TORUS && !task->board.restricted && task->board.n > 0;
}

// This fixes the units, and so belongs to the checkpoint format.
static int unit_rows(int n) {
  return LESSER(n, GREATER(START_ROWS, LESSER((n - 7) / 3, MOST_UNIT_ROWS)));
}

typedef struct {
  Units *units;
  bool stores; // if not, the units have no room for openings yet, which are only counted
  uint64_t count;
  int columns[MOST_UNIT_ROWS];
  Bars bars;
} OpeningList;

static void list_openings(OpeningList *list, int row) {
  Units *units = list->units;
  const int n = units->symmetries.n, *columns = list->columns;
  if (row == unit_rows(n)) {
    for (int i = 0; i < row && list->stores; i++)
      units->openings[list->count].columns[i] = (uint8_t)columns[i];
    list->count++;
  }
  uint32_t open = row < unit_rows(n) ? bars_open_in_row(&list->bars, n, columns, row) : 0;
  for (; open; open &= open - 1) {
    list->columns[row] = lowest_index(open);
    // A start that was open when its row was begun may be an image of one listed since.
    if (row >= START_ROWS || bars_open_in_row(&list->bars, n, columns, row) & lowest_bit(open))
      list_openings(list, row + 1);
  }
  if (row == LESSER(n, START_ROWS)) {
    INVARIANT((size_t)units->start_count < COUNT_OF(units->starts));
    units->starts[units->start_count++] = (Start){columns[1], columns[2], list->count};
    bars_add_start(&list->bars, &units->symmetries, columns[1], columns[2]);
  }
}

// With room for `room` openings; with none, it only counts them. NULL if memory is short.
static Units *list_units(OpeningList *list, int n, uint64_t room) {
  Units *units = calloc(1, sizeof *units + room * sizeof(Opening));
  if (!units)
    return NULL;
  symmetries_make(&units->symmetries, n);
  bars_clear(&list->bars, n);
  list->units = units;
  list->stores = room > 0;
  list->count = 0;
  list_openings(list, 1);
  return units;
}

static nq_status split_task(Split *split) {
  const int n = split->task.board.n;
  split->neighbours = 16;
  if (n % 2 == 0 || n % 3 == 0)
    return NQ_OK;
  OpeningList *list = calloc(1, sizeof *list);
  if (!list)
    return NQ_NO_MEMORY;
  Units *counted = list_units(list, n, 0);
  split->units = list->count;
  split->state = counted ? list_units(list, n, split->units) : NULL;
  INVARIANT(list->count == split->units); // the second pass fills just the room it was given
  free(counted);
  free(list);
  split->shared_bytes = sizeof(Units) + split->units * sizeof(Opening);
  split->least_bytes = split->desired_bytes = sizeof(Workspace);
  return split->state ? NQ_OK : NQ_NO_MEMORY;
}

static int start_of(const Units *units, uint64_t unit) {
  int start = 0;
  while (units->starts[start].end <= unit)
    start++;
  return start;
}

// Nearly every class has one of the first few starts, and the bars cut the others' searches short.
static Stratum stratum_of(const Split *split, uint64_t unit) {
  const Units *units = split->state;
  const int start = start_of(units, unit);
  const uint64_t first = start ? units->starts[start - 1].end : 0, end = units->starts[start].end;
  const double seconds = 0.35 * pow(4.8, split->task.board.n - 23) * exp(-0.3 * start * start);
  return (Stratum){end, 5e-6 + seconds / (double)(end - first)};
}

static void *open_workspace(const Split *split, const Tuning *tuning) {
  Workspace *workspace = allocate_zeroed_lines(sizeof *workspace);
  if (!workspace)
    return NULL;
  bars_clear(&workspace->bars, split->task.board.n);
  workspace->kernel = SIMD_PICK(torus_kernel, tuning->kernel);
  return workspace;
}

static void bar_starts_before(Workspace *workspace, const Units *units, int start) {
  if (workspace->barred_starts > start) {
    bars_clear(&workspace->bars, units->symmetries.n);
    workspace->barred_starts = 0;
  }
  for (; workspace->barred_starts < start; workspace->barred_starts++) {
    const Start *lesser = &units->starts[workspace->barred_starts];
    bars_add_start(&workspace->bars, &units->symmetries, lesser->second, lesser->third);
  }
}

// A start of evenly spaced queens is its own image under a half turn, which swaps the fourth row
// with the last. The last queen must then not turn into a lesser fourth one.
static void bar_half_turn(Constraints *board, const uint8_t *columns) {
  const int n = board->n;
  if (unit_rows(n) > START_ROWS && columns[2] == wrapped(2 * columns[1], n))
    for (int lesser = 0; lesser < columns[3]; lesser++)
      board->allowed[n - 1] &= ~(1U << wrapped(columns[2] - lesser, n));
}

static nq_status count_unit(const Split *split, void *opaque, uint64_t unit, const Poll *poll,
                            Yield *yield) {
  Workspace *workspace = opaque;
  const Units *units = split->state;
  const uint8_t *columns = units->openings[unit].columns;
  Constraints board = split->task.board;
  for (int row = 0; row < unit_rows(board.n); row++)
    board.allowed[row] = 1U << columns[row];
  bar_half_turn(&board, columns);
  bar_starts_before(workspace, units, start_of(units, unit));
  return workspace->kernel->search(&board, &units->symmetries, &workspace->bars, poll, yield);
}

// It bars nothing, and weighs every solution that begins as the unit does.
static nq_status recount_unit(const Split *split, uint64_t unit, const Poll *poll, Counts *counts) {
  const Units *units = split->state;
  int columns[MOST_UNIT_ROWS];
  for (int row = 0; row < MOST_UNIT_ROWS; row++)
    columns[row] = units->openings[unit].columns[row];
  Weighing weighing = {&units->symmetries, 0};
  const Constraints *board = &split->task.board;
  const nq_status status =
      plain_visit(board, columns, unit_rows(board->n), poll, weigh_class, &weighing);
  counts->value[0] = weighing.sum;
  return status;
}

const Engine torus_engine = {
    .name = "torus",
    .unit_version = 1,
    .has_vectors = true,
    .has_brief_units = true,
    .self_test_sizes = {17, 19},
    .supports = supports,
    .split = split_task,
    .stratum = stratum_of,
    .open_workspace = open_workspace,
    .close_workspace = free,
    .count = count_unit,
    .recount = recount_unit,
};
