// The checkerboard engine for a board with placed queens or blocked squares, and for the counts by
// first column. Neither allows slides, so it takes the black rows a set at a time.
#include "board/board.h"
#include "engine/checkerboard/costs.h"
#include "engine/checkerboard/recount/recount.h"
#include "engine/checkerboard/row_sets/count.h"

#include <math.h>

typedef struct {
  RowSetIndex index;
  double row_set_costs[MOST_HALF + 1]; // by group, with those of no weight
} State;

static bool supports(const Task *task) {
  return task->goal == GOAL_SOLUTIONS && task->board.restricted &&
         task->board.n <= LARGEST_ROW_SETS_N;
}

// A board whose row sets have no images keeps the first version.
static bool supports_weighted(const Task *task) {
  if (!supports(task))
    return task->goal == GOAL_BY_FIRST_COLUMN && task->board.n <= LARGEST_ROW_SETS_N;
  RowSetIndex index;
  row_set_index_make(task, 2, &index);
  return index.symmetry_count > 1;
}

// Of the squares on the lines that no placed queen has, the share that is allowed.
static double openness(const Constraints *board, int *placed) {
  int squares = 0;
  *placed = 0;
  for (int row = 0; row < board->n; row++) {
    *placed += bit_count(board->allowed[row]) == 1;
    squares += bit_count(board->allowed[row]);
  }
  return fmin(1, (squares - *placed) / fmax(1, (board->n - *placed) * (board->n - *placed)));
}

// Guesses a row set's seconds, and bounds the memory that it takes.
static double size_up(const Task *task, const RowSetGroup *group, size_t *bytes) {
  const Constraints *board = &task->board;
  Choices columns[2];
  line_choices(board, false, columns);
  int placed = 0;
  const double open = openness(board, &placed), unplaced = 1 - (double)placed / board->n;
  ListSize sizes[4];
  double seconds = 2e-5;
  for (Shade shade = BLACK; shade <= WHITE; shade++) {
    double cells[2];
    for (Side side = FIXED; side <= STREAMED; side++) {
      const int parity = ((int)side + (int)shade) % 2, width = (board->n + 1 - parity) / 2;
      const int queens = shade == BLACK ? group->queens[parity] : width - group->queens[parity];
      sizes[2 * shade + side] = (ListSize){
          width, queens, GREATER(1, choices_count(columns[parity], group->queens[parity]))};
      cells[side] = typical_cell(width, queens) * pow(open * unplaced, queens * unplaced);
    }
    const ListSize *size = sizes + 2 * shade;
    seconds +=
        size[STREAMED].cells * (2e-8 * (cells[STREAMED] + 4) +
                                size[FIXED].cells * cell_pair_cost(cells, size[STREAMED].queens));
  }
  const size_t products = (size_t)fmax(sizes[FIXED].cells, sizes[STREAMED].cells) + 64;
  const bool by_column = task->goal == GOAL_BY_FIRST_COLUMN;
  const int fixed = by_column ? 3 : 1; // each column's room grows to that of the longest
  *bytes = sizeof(RowSetCounter) + dense_bytes(sizes, 2, (int[]){fixed, 1, fixed, 1}) +
           buffer_footprint(products * products * sizeof(uint32_t));
  return seconds * (by_column ? 1.5 : 1) /
         (board->n % 2 && is_own_image(board, FLIP_COLUMNS) ? 2 : 1);
}

static nq_status split_task(Split *split) {
  State *state = malloc(sizeof *state);
  if (!state)
    return NQ_NO_MEMORY;
  RowSetIndex *index = &state->index;
  row_set_index_make(&split->task, split->engine->unit_version, index);
  for (int i = 0; i < index->group_count; i++) {
    size_t bytes = 0;
    state->row_set_costs[i] =
        size_up(&split->task, &index->groups[i], &bytes) / index->symmetry_count;
    split->least_bytes = split->desired_bytes = GREATER(split->least_bytes, bytes);
  }
  split->state = state;
  split->units = index->units;
  split->neighbours = UINT16_MAX;
  split->shared_bytes = sizeof *state;
  return NQ_OK;
}

static const RowSetIndex *index_of(const Split *split) {
  return &((const State *)split->state)->index;
}

static Stratum stratum_of(const Split *split, uint64_t unit) {
  const State *state = split->state;
  const RowSetGroup *group = row_set_group_of(&state->index, unit);
  const double row_set_cost = state->row_set_costs[group - state->index.groups];
  return (Stratum){group->end_unit, row_set_cost * group->halves[ODD] / group->runs};
}

static int class_of(const Split *split, uint64_t unit) {
  return row_set_group_of(index_of(split), unit)->kind.heavy;
}

static void *open_workspace(const Split *split, const Tuning *tuning) {
  return row_set_counter_open(&split->task.board, tuning);
}

static nq_status count_unit(const Split *split, void *workspace, uint64_t number, const Poll *poll,
                            Yield *yield) {
  const RowSetUnit unit = row_set_unit_of(index_of(split), number);
  return row_set_count_unit(workspace, &unit, poll, yield);
}

static nq_status recount_unit(const Split *split, uint64_t number, const Poll *poll,
                              Counts *counts) {
  const RowSetUnit unit = row_set_unit_of(index_of(split), number);
  return row_sets_recount(&split->task.board, &unit, poll, counts);
}

static int recount_pieces(const Split *split, uint64_t unit) {
  const RowSetUnit found = row_set_unit_of(index_of(split), unit);
  return GREATER((int)found.count, 1);
}

static nq_status recount_piece(const Split *split, uint64_t number, int piece, const Poll *poll,
                               Counts *counts) {
  RowSetUnit unit = row_set_unit_of(index_of(split), number);
  unit.black_rows[0] = unit.black_rows[piece];
  unit.weights[0] = unit.weights[piece];
  unit.count = LESSER(unit.count, 1);
  return row_sets_recount(&split->task.board, &unit, poll, counts);
}

// The fixed lists serve all the runs of an even half, which mostly stay on one thread.
static nq_status time_sample(const Split *split, void *workspace, uint64_t number, uint64_t seed,
                             const Poll *poll, double *seconds) {
  RowSetCounter *counter = workspace;
  const RowSetUnit unit = row_set_unit_of(index_of(split), number);
  counter->dense.profile = (Profile){0};
  counter->dense.sampling =
      sampling_for(stratum_of(split, number).unit_cost / SAMPLE_SECONDS, unit.count, seed);
  dense_forget(&counter->dense);
  const nq_status status = row_set_count_unit(counter, &unit, poll, &(Yield){0});
  const double row_sets = (double)counter->dense.sampling.join_step;
  *seconds = 0;
  for (Shade shade = BLACK; shade <= WHITE; shade++) {
    const double *phases = counter->dense.profile.accounts[shade].seconds;
    *seconds += phases[PHASE_FIXED_LISTS] / unit.group->runs +
                row_sets * (phases[PHASE_STREAMS] + phases[PHASE_TALLIES] +
                            phases[PHASE_JOIN] * (double)counter->dense.sampling.inner_step);
  }
  counter->dense.sampling = WHOLE_UNIT;
  return status;
}

#define ROW_SETS(version, supports_version)                                                        \
  {                                                                                                \
    .name = "rowsets", .unit_version = (version), .has_vectors = true,                             \
    .largest_n = LARGEST_ROW_SETS_N, .self_test = row_sets_self_test,                              \
    .supports = (supports_version), .split = split_task, .stratum = stratum_of,                    \
    .class_of = class_of, .open_workspace = open_workspace,                                        \
    .close_workspace = row_set_counter_close, .count = count_unit, .recount = recount_unit,        \
    .recount_pieces = recount_pieces, .recount_piece = recount_piece, .time_sample = time_sample   \
  }

const Engine row_sets_engine = ROW_SETS(1, supports);
const Engine weighted_row_sets_engine = ROW_SETS(2, supports_weighted);
