// A torus has n lines in each of four directions, and a solution uses every one. So the search
// always fills the row, column or diagonal with the fewest open squares, and turns back when any
// has none. A vector's lanes are rows of one board.
#include "base/error.h"
#include "engine/poller.h"
#include "engine/torus/classes.h"
#include "simd/simd.h"

enum {
  VECTORS = NQ_MAX_N / LANE_COUNT,
  SLOPES = 3,         // of the lines that cross the rows: 0, 1 and -1
  COUNTED_SQUARES = 3 // such a line is preferred to a row only if it has fewer than this
};

static const int SLOPE[SLOPES] = {0, 1, -1};

// A line that crosses the rows goes by its column in row 0.
typedef struct {
  uint32_t open[NQ_MAX_N];
  uint32_t rows, lines[SLOPES]; // that have no queen yet
} Torus;

typedef struct {
  int n, barring_queens;
  const Symmetries *symmetries;
  const Bars *bars;
  Poller poller;
  uint64_t weight;
  nq_square queens[NQ_MAX_N]; // in the order of placing
} TorusSearch;

// Returns false if that leaves an empty row without an open square.
ALWAYS_INLINE bool place(TorusSearch *search, const Torus *board, int placed, nq_square queen,
                         Torus *next) {
  const int n = search->n, shift = n - queen.row;
  INVARIANT(board->rows >> queen.row & board->open[queen.row] >> queen.column & 1);
  Lanes closed[VECTORS];
  for (int v = 0; v < VECTORS; v++)
    closed[v] = lanes_load(search->bars->beside[0][0] + shift + v * LANE_COUNT);
  for (int i = 0; i < placed && placed < search->barring_queens; i++) {
    const nq_square other = search->queens[i];
    const uint32_t *barred =
        search->bars
            ->beside[wrapped(other.row - queen.row, n)][wrapped(other.column - queen.column, n)];
    for (int v = 0; v < VECTORS; v++)
      closed[v] |= lanes_load(barred + shift + v * LANE_COUNT);
  }
  uint32_t open_rows = 0;
  for (int v = 0; v < VECTORS; v++) {
    const Lanes open =
        lanes_load(board->open + v * LANE_COUNT) & ~MOVED_ROUND(closed[v], queen.column, n);
    lanes_store(next->open + v * LANE_COUNT, open);
    open_rows |= lanes_nonzero(open) << v * LANE_COUNT;
  }
  search->queens[placed] = queen;
  next->rows = board->rows ^ 1U << queen.row;
  for (int s = 0; s < SLOPES; s++)
    next->lines[s] = board->lines[s] ^ 1U << wrapped(queen.column - SLOPE[s] * queen.row, n);
  return open_rows == next->rows;
}

static void fill(TorusSearch *search, const Torus *board, int placed);

ALWAYS_INLINE void try_square(TorusSearch *search, const Torus *board, int placed,
                              nq_square queen) {
  Torus next;
  if (poller_step(&search->poller, 0) && place(search, board, placed, queen, &next))
    fill(search, &next, placed + 1);
}

ALWAYS_INLINE void fill_line(TorusSearch *search, const Torus *board, int placed, int slope,
                             int line) {
  uint32_t rows = 0;
  for (uint32_t empty = board->rows; empty; empty &= empty - 1) {
    const int row = lowest_index(empty);
    rows |= (board->open[row] >> wrapped(line + slope * row, search->n) & 1) << row;
  }
  for (; rows; rows &= rows - 1) {
    const int row = lowest_index(rows);
    try_square(search, board, placed, (nq_square){row, wrapped(line + slope * row, search->n)});
  }
}

static void weigh_solution(TorusSearch *search) {
  int columns[NQ_MAX_N] = {0};
  for (int i = 0; i < search->n; i++)
    columns[search->queens[i].row] = search->queens[i].column;
  search->weight += class_weight(search->symmetries, columns);
}

static void fill(TorusSearch *search, const Torus *board, int placed) {
  const int n = search->n;
  if (placed == n) {
    weigh_solution(search);
    return;
  }
  uint32_t more_than[COUNTED_SQUARES][SLOPES] = {{0}}; // entry k: the lines with over k squares
  int tightest = INT32_MAX;                            // a row, after its number of squares
  for (uint32_t empty = board->rows; empty; empty &= empty - 1) {
    const int row = lowest_index(empty);
    const uint64_t twice = board->open[row] | (uint64_t)board->open[row] << n;
    tightest = LESSER(tightest, bit_count(board->open[row]) * NQ_MAX_N + row);
    for (int s = 0; s < SLOPES; s++) {
      const uint32_t lines = (uint32_t)(twice >> (SLOPE[s] < 0 ? n - row : SLOPE[s] * row));
      for (int k = COUNTED_SQUARES - 1; k > 0; k--)
        more_than[k][s] |= more_than[k - 1][s] & lines;
      more_than[0][s] |= lines;
    }
  }
  for (int k = 0; k < LESSER(tightest / NQ_MAX_N, COUNTED_SQUARES); k++) {
    for (int s = 0; s < SLOPES; s++) {
      const uint32_t scarce = board->lines[s] & ~more_than[k][s];
      if (!scarce)
        continue;
      if (k > 0)
        fill_line(search, board, placed, SLOPE[s], lowest_index(scarce));
      return;
    }
  }
  const int row = tightest % NQ_MAX_N;
  for (uint32_t open = board->open[row]; open; open &= open - 1)
    try_square(search, board, placed, (nq_square){row, lowest_index(open)});
}

static nq_status search_board(const Constraints *allowed, const Symmetries *symmetries,
                              const Bars *bars, const Poll *poll, Yield *yield) {
  const int n = allowed->n;
  INVARIANT(n < NQ_MAX_N); // masks are shifted by n
  // Deeper down, barring costs more than it spares, and class_weight rejects what it lets by.
  TorusSearch search = {n, n / 2 - 2, symmetries, bars, .poller.poll = poll};
  Torus board = {.rows = low_bits(n), .lines = {low_bits(n), low_bits(n), low_bits(n)}};
  memcpy(board.open, allowed->allowed, (size_t)n * sizeof *board.open);
  fill(&search, &board, 0);
  yield->counts.value[0] += search.weight;
  yield->nodes += search.poller.steps;
  return search.poller.stopped ? NQ_CANCELLED : NQ_OK;
}

const TorusKernel SIMD_NAME(torus_kernel) = {search_board};
