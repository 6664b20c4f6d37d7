#include "engine/checkerboard/recount/recount.h"

typedef struct {
  const ColourSearch *search;
  Poller *poller;
  Queens queens;
} State;

// Bit r + c of `sums` and bit c - r + 31 of `differences` mark the diagonals that are taken.
typedef struct {
  uint32_t columns;
  uint64_t sums, differences;
  int to_fill, to_skip; // of the optional rows
} Taken;

static void backtrack(State *state, int depth, const Taken *taken) {
  const ColourSearch *search = state->search;
  Queens *queens = &state->queens;
  if (depth == search->row_count) {
    search->visit(queens, search->context);
    return;
  }
  poller_step(state->poller, depth);
  const SearchRow *line = &search->rows[depth];
  const int row = line->row, upward = NQ_MAX_N - 1 - row;
  const bool may_skip = line->optional && taken->to_skip > 0;
  uint32_t open = line->columns & ~taken->columns &
                  ~(uint32_t)(taken->sums >> row | taken->differences >> upward);
  if (line->optional && taken->to_fill == 0)
    open = 0;
  const uint64_t skip = (uint64_t)may_skip << NQ_MAX_N, choices = open | skip;

  for (; open && !state->poller->stopped; open &= open - 1) {
    poller_mark(state->poller, depth, choices, open | skip);
    const int column = lowest_index(open), parity = column % 2;
    const uint64_t square = lowest_bit(open);
    const Taken more = {taken->columns | (uint32_t)square, taken->sums | square << row,
                        taken->differences | square << upward, taken->to_fill - line->optional,
                        taken->to_skip};
    queens->rows ^= 1U << row;
    queens->column_halves[parity] ^= 1U << column / 2;
    queens->column_of[row] = column;
    if (!search->within[parity] || search->within[parity][queens->column_halves[parity]])
      backtrack(state, depth + 1, &more);
    queens->rows ^= 1U << row;
    queens->column_halves[parity] ^= 1U << column / 2;
  }
  if (may_skip && !state->poller->stopped) {
    poller_mark(state->poller, depth, choices, skip);
    Taken skipped = *taken;
    skipped.to_skip--;
    backtrack(state, depth + 1, &skipped);
  }
}

void colour_search(const ColourSearch *search, Poller *poller) {
  Taken taken = {.to_fill = search->optional_queens, .to_skip = -search->optional_queens};
  for (int i = 0; i < search->row_count; i++)
    taken.to_skip += search->rows[i].optional;
  if (taken.to_fill >= 0 && taken.to_skip >= 0 && !poller->stopped)
    backtrack(&(State){.search = search, .poller = poller}, 0, &taken);
  poller->searches_done++;
}
