#include "engine/checkerboard/recount/colour_search.h"

enum { STEPS_A_POLL = 1 << 16, REPORTED_DEPTH = 3 };

typedef struct {
  const ColourSearch *search;
  SearchProgress *progress;
  Queens queens;
} State;

// Bit r + c of `sums` and bit c - r + 31 of `differences` mark the diagonals that are taken.
typedef struct {
  uint32_t columns;
  uint64_t sums, differences;
  int to_fill, to_skip; // of the optional rows
} Taken;

static void poll_now_and_then(SearchProgress *progress) {
  if (++progress->steps % STEPS_A_POLL == 0) {
    poll_share(progress->poll, progress->share_done);
    progress->stopped |= poll_stop(progress->poll);
  }
}

// `share` is this branch's part of the unit, which only the first rows keep track of.
static void backtrack(State *state, int depth, const Taken *taken, double share) {
  const ColourSearch *search = state->search;
  Queens *queens = &state->queens;
  if (depth == search->row_count) {
    search->visit(queens, search->context);
    return;
  }
  poll_now_and_then(state->progress);
  const SearchRow *line = &search->rows[depth];
  const int row = line->row, upward = NQ_MAX_N - 1 - row;
  const bool may_skip = line->optional && taken->to_skip > 0;
  uint32_t open = line->columns & ~taken->columns &
                  ~(uint32_t)(taken->sums >> row | taken->differences >> upward);
  if (line->optional && taken->to_fill == 0)
    open = 0;
  const double share_before = state->progress->share_done;
  const double branch = depth < REPORTED_DEPTH ? share / GREATER(bit_count(open) + may_skip, 1) : 0;

  for (; open && !state->progress->stopped; open &= open - 1) {
    const int column = lowest_index(open), parity = column % 2;
    const uint64_t square = lowest_bit(open);
    const Taken more = {taken->columns | (uint32_t)square, taken->sums | square << row,
                        taken->differences | square << upward, taken->to_fill - line->optional,
                        taken->to_skip};
    queens->rows ^= 1U << row;
    queens->column_halves[parity] ^= 1U << column / 2;
    queens->column_of[row] = column;
    if (!search->within[parity] || search->within[parity][queens->column_halves[parity]])
      backtrack(state, depth + 1, &more, branch);
    queens->rows ^= 1U << row;
    queens->column_halves[parity] ^= 1U << column / 2;
  }
  if (may_skip && !state->progress->stopped) {
    Taken skipped = *taken;
    skipped.to_skip--;
    backtrack(state, depth + 1, &skipped, branch);
  }
  state->progress->share_done = share_before + share;
}

void colour_search(const ColourSearch *search, SearchProgress *progress) {
  Taken taken = {.to_fill = search->optional_queens, .to_skip = -search->optional_queens};
  for (int i = 0; i < search->row_count; i++)
    taken.to_skip += search->rows[i].optional;
  if (taken.to_fill >= 0 && taken.to_skip >= 0 && !progress->stopped)
    backtrack(&(State){.search = search, .progress = progress}, 0, &taken,
              progress->share_a_search);
}
