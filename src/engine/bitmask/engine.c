// The bitmask engine: visits every solution. It takes constrained boards and superqueens, and
// gives the counts by first column and by level.
#include "base/clock.h"
#include "base/memory.h"
#include "base/random.h"
#include "engine/bitmask/bitmask.h"
#include "engine/position.h"
#include "engine/reference/reference.h"

// Past both of these a search can take seconds, and a unit reports how far it has come. Among
// placed queens or blocked squares, many rows can still be too little work to fill the lanes in
// branches.
enum { BRIEF_ROWS = 18 };
static const double BRIEF_SECONDS = 0.01; // guessed

typedef struct {
  RowStates rows[NQ_MAX_N + 1];
  const BitmaskKernel *kernel;
} Workspace;

static bool supports(const Task *task) {
  return task->goal == GOAL_SOLUTIONS || task->goal == GOAL_BY_FIRST_COLUMN ||
         task->goal == GOAL_TREE_LEVELS ||
         (task->goal == GOAL_SUPERQUEENS && !task->board.restricted);
}

static nq_status split_task(Split *split) {
  PrefixIndex *index = prefix_index_make(&split->task.board);
  if (!index)
    return NQ_NO_MEMORY;
  split->state = index;
  // The levels above the prefixes belong to no prefix, so they get a last unit of their own.
  split->units = (uint64_t)index->prefixes + (split->task.goal == GOAL_TREE_LEVELS);
  split->neighbours = 4;
  split->shared_bytes = sizeof *index + index->waypoint_count * sizeof(Waypoint);
  split->least_bytes = split->desired_bytes = sizeof(Workspace);
  return NQ_OK;
}

static Stratum stratum_of(const Split *split, uint64_t unit) {
  const PrefixIndex *index = split->state;
  return unit < index->prefixes ? prefix_index_stratum(index, unit) : (Stratum){unit + 1, 1e-6};
}

static double quick_cost(const Constraints *board) {
  return 6e-10 * probe_tree(board, FILL_FROM_THE_TOP, 0).nodes;
}

static void *open_workspace(const Split *split, const Tuning *tuning) {
  (void)split;
  Workspace *workspace = allocate_zeroed_lines(sizeof *workspace);
  if (workspace)
    workspace->kernel = SIMD_PICK(bitmask_kernel, tuning->kernel);
  return workspace;
}

// Turns the nodes below a prefix into the unit's counts, with the prefix's mirror image.
static void weigh(const Split *split, const Prefix *prefix, const uint64_t *nodes, Counts *counts) {
  const PrefixIndex *index = split->state;
  const int n = split->task.board.n, weight = index->mirrored ? 2 : 1;
  if (split->task.goal == GOAL_TREE_LEVELS) {
    for (int level = prefix->rows; level <= n; level++)
      counts->value[level] = (uint128)nodes[level] * (unsigned)weight;
  } else if (split->task.goal == GOAL_BY_FIRST_COLUMN) {
    counts->value[prefix->queens[0]] += nodes[n];
    if (index->mirrored)
      counts->value[n - 1 - prefix->queens[0]] += nodes[n];
  } else {
    counts->value[0] = (uint128)nodes[n] * (unsigned)weight;
  }
}

typedef struct {
  const Task *task;
  Workspace *workspace;
  Poller poller;
  uint64_t nodes[NQ_MAX_VALUES];
} UnitSearch;

// The kernel cannot tell how far it has come, so a long unit's first rows are filled here.
static nq_status search_branches(UnitSearch *search, const Prefix *prefix, int depth,
                                 double seconds) {
  const Constraints *board = &search->task->board;
  if (depth > 0 && !poller_ask(&search->poller, depth))
    return NQ_CANCELLED;
  nq_status status = NQ_OK;
  if (depth == MARKED_DEPTH || board->n - prefix->rows <= BRIEF_ROWS || seconds < BRIEF_SECONDS) {
    uint64_t nodes[NQ_MAX_VALUES];
    status = search->workspace->kernel->search(search->workspace->rows, board, prefix,
                                               search->task->goal != GOAL_TREE_LEVELS,
                                               search->poller.poll, nodes);
    for (int level = prefix->rows; level <= board->n; level++)
      search->nodes[level] += nodes[level];
    return status;
  }
  search->nodes[prefix->rows]++;
  const uint32_t open = prefix_open(prefix, board, 0);
  for (uint32_t untried = open; untried && !status; untried &= untried - 1) {
    const Prefix child = prefix_extend(*prefix, board, lowest_bit(untried));
    poller_mark(&search->poller, depth, open, untried);
    status = search_branches(search, &child, depth + 1, seconds / bit_count(open));
  }
  return status;
}

static nq_status count_unit(const Split *split, void *workspace, uint64_t unit, const Poll *poll,
                            Yield *yield) {
  const PrefixIndex *index = split->state;
  const Constraints *board = &split->task.board;
  if (unit == index->prefixes) {
    for (int level = 0; level < index->depth; level++)
      yield->counts.value[level] = count_prefixes(board, level);
    return NQ_OK;
  }
  if (is_hopeless(&split->task)) // in a checkpoint of version 1
    return NQ_OK;
  Prefix prefix = prefix_index_find(index, board, unit);
  UnitSearch search = {.task = &split->task, .workspace = workspace, .poller.poll = poll};
  const nq_status status = search_branches(&search, &prefix, 0, stratum_of(split, unit).unit_cost);
  weigh(split, &prefix, search.nodes, &yield->counts);
  for (int level = prefix.rows + 1; level <= board->n; level++)
    yield->nodes += search.nodes[level];
  return status;
}

static nq_status recount_unit(const Split *split, uint64_t unit, const Poll *poll, Counts *counts) {
  const PrefixIndex *index = split->state;
  uint64_t nodes[NQ_MAX_VALUES] = {0};
  int columns[NQ_MAX_N] = {0};
  if (unit == index->prefixes) {
    nq_status status = plain_search(&split->task.board, columns, 0, index->depth, poll, nodes);
    for (int level = 0; level < index->depth; level++)
      counts->value[level] = nodes[level];
    return status;
  }
  Prefix prefix = prefix_index_find(index, &split->task.board, unit);
  for (int row = 0; row < prefix.rows; row++)
    columns[row] = prefix.queens[row];
  const int n = split->task.board.n;
  nq_status status = plain_search(&split->task.board, columns, prefix.rows, n, poll, nodes);
  weigh(split, &prefix, nodes, counts);
  return status;
}

// Walks down at random, and on the way back searches ever larger subtrees until one is too long to
// time, when it returns false. The last that it timed stands for the choices passed. So the sample
// is as large on a sparse board as on an open one, and no work lies above it but a few nodes.
static bool time_path(Workspace *workspace, const Constraints *board, const Prefix *prefix,
                      double scale, uint64_t *seed, double *seconds) {
  const uint32_t open = prefix->rows < board->n ? prefix_open(prefix, board, 0) : 0;
  if (open) {
    const Prefix child = prefix_extend(*prefix, board, random_bit(seed, open));
    if (!time_path(workspace, board, &child, scale * bit_count(open), seed, seconds))
      return false;
  }
  uint64_t nodes[NQ_MAX_VALUES];
  const double began = cpu_seconds();
  if (workspace->kernel->search(workspace->rows, board, prefix, true, &IMPATIENT, nodes))
    return false;
  *seconds = scale * (cpu_seconds() - began);
  return true;
}

// On a sparse board, finding a unit's prefix can take longer than searching below it.
static nq_status time_sample(const Split *split, void *workspace, uint64_t unit, uint64_t seed,
                             const Poll *poll, double *seconds) {
  (void)poll;
  const Instant began = instant_now();
  const Prefix prefix = prefix_index_find(split->state, &split->task.board, unit);
  const double finding = cpu_seconds() - began.cpu;
  time_path(workspace, &split->task.board, &prefix, 1, &seed, seconds);
  *seconds = (finding + *seconds) * stretch_since(began);
  return NQ_OK;
}

// Small boards lack the high columns, so this searches the last rows of one solution of board n.
static nq_status self_test(int n, nq_kernel kernel, size_t first, size_t every) {
  enum { ROWS_LEFT = 11 };
  Constraints board;
  constraints_make(n, NULL, &board, NULL);
  Prefix prefix = prefix_empty(n);
  int columns[NQ_MAX_N] = {0};
  for (int row = 0; row < n - ROWS_LEFT; row++) {
    columns[row] = constructed_column(n, row + 1) - 1;
    prefix = prefix_extend(prefix, &board, 1U << columns[row]);
  }
  uint64_t plain[NQ_MAX_VALUES] = {0}, nodes[NQ_MAX_VALUES];
  plain_search(&board, columns, prefix.rows, n, NULL, plain);
  Workspace *workspace = open_workspace(NULL, &(Tuning){.kernel = kernel});
  if (!workspace)
    return NQ_NO_MEMORY;
  bool agree = true;
  for (size_t way = first; way < 4; way += every) {
    const bool prune = way % 2;
    board.restricted = way / 2; // which has loops of its own
    workspace->kernel->search(workspace->rows, &board, &prefix, prune, NULL, nodes);
    agree &= prune ? nodes[n] == plain[n] : memcmp(nodes, plain, sizeof plain) == 0;
  }
  free(workspace);
  return agree ? NQ_OK : NQ_MISMATCH;
}

const Engine bitmask_engine = {
    .name = "bitmask",
    .unit_version = 1,
    .has_vectors = true,
    .self_test_sizes = {12, 13},
    .self_test = self_test,
    .quick_n = 16,
    .supports = supports,
    .split = split_task,
    .stratum = stratum_of,
    .quick_cost = quick_cost,
    .open_workspace = open_workspace,
    .close_workspace = free,
    .count = count_unit,
    .recount = recount_unit,
    .time_sample = time_sample,
};
