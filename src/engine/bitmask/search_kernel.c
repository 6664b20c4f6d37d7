// A depth-first search with no branch on the board's contents.
//
// Each row has a stack of states. A pass takes the top of a stack, a vector at a time, and places
// the lowest untried square of every state. Children that can go on are packed onto the next row's
// stack, and parents with squares left are packed back. The search goes deeper when the next stack
// holds a full pass, so the lanes stay full and the memory bounded.
//
// Packing is bound by stores and leaves the arithmetic units idle. Near the bottom, where most
// states are dead ends, they look ahead for free: every row left needs an open square, and every
// free column a row in which it is open.
#include "engine/bitmask/search.h"
#include "simd/simd.h"

#ifndef FULL_SIGHT
#define FULL_SIGHT 7
#endif
#ifndef FAR
#define FAR 1
#endif
enum { PASSES_A_POLL = 2048 };

typedef struct {
  RowStates *states;
  const Constraints *board;
  const Poll *poll;
  uint64_t *nodes;
  unsigned waiting[NQ_MAX_N + 1];
  unsigned passes;
  bool prune;
} Search;

// `sight` is how many rows below this one are checked. If `to_bottom`, that is all of them.
ALWAYS_INLINE void pass_with(Search *search, int row, int sight, bool to_bottom, bool restricted) {
  RowStates *restrict parents = &search->states[row], *restrict children = parents + 1;
  const uint32_t *allowed = search->board->allowed + row + 1;
  const size_t end = search->waiting[row], begin = end > PASS_STATES ? end - PASS_STATES : 0;
  size_t kept = begin, born = search->waiting[row + 1];
  memset(parents->moves + end, 0, sizeof(Lanes)); // lanes past the end have no move

  for (size_t at = begin; at < end; at += LANE_COUNT) {
    const Lanes columns = lanes_load(parents->columns + at);
    const Lanes rising = lanes_load(parents->rising + at);
    const Lanes falling = lanes_load(parents->falling + at);
    const Lanes moves = lanes_load(parents->moves + at);
    const Lanes square = lanes_lowest_bit(moves);

    const Lanes next_columns = columns ^ square;
    const Lanes next_rising = (rising | square) >> 1, next_falling = (falling | square) << 1;
    Lanes next_moves = lanes_all(0), alive = square, reached = lanes_all(0);
#pragma GCC unroll 8
    for (int ahead = 0; ahead < sight; ahead++) {
      Lanes open = next_columns & ~(next_rising >> ahead | next_falling << ahead);
      if (restricted)
        open &= lanes_all(allowed[ahead]);
      if (ahead == 0)
        next_moves = open;
      alive = lanes_both(alive, open);
      reached |= open;
    }

    const Selection live = lanes_select(alive, to_bottom ? next_columns ^ reached : lanes_all(0));
    lanes_store_selected(children->columns + born, live, next_columns);
    lanes_store_selected(children->rising + born, live, next_rising);
    lanes_store_selected(children->falling + born, live, next_falling);
    lanes_store_selected(children->moves + born, live, next_moves);
    born += live.count;

    const Selection unfinished = lanes_select(moves ^ square, lanes_all(0));
    lanes_store_selected(parents->columns + kept, unfinished, columns);
    lanes_store_selected(parents->rising + kept, unfinished, rising);
    lanes_store_selected(parents->falling + kept, unfinished, falling);
    lanes_store_selected(parents->moves + kept, unfinished, moves ^ square);
    kept += unfinished.count;
  }
  search->nodes[row + 1] += end - begin; // each waiting state has a move
  search->waiting[row] = (unsigned)kept;
  search->waiting[row + 1] = (unsigned)born;
}

// Gives each case its own unrolled loop.
ALWAYS_INLINE void pass_on(Search *search, int row, bool restricted) {
  const int below = search->board->n - row - 1;
  switch (search->prune && below <= FULL_SIGHT ? below : 0) {
  case 2:
    pass_with(search, row, 2, true, restricted);
    break;
  case 3:
    pass_with(search, row, 3, true, restricted);
    break;
  case 4:
    pass_with(search, row, 4, true, restricted);
    break;
  case 5:
    pass_with(search, row, 5, true, restricted);
    break;
  case 6:
    pass_with(search, row, 6, true, restricted);
    break;
  case 7:
    pass_with(search, row, 7, true, restricted);
    break;
  case 8:
    pass_with(search, row, 8, true, restricted);
    break;
  default:
    pass_with(search, row, 1, false, restricted);
  }
}

static void pass(Search *search, int row) {
  if (row == search->board->n - 1) { // one column is left, so a state with a move is a solution
    search->nodes[row + 1] += search->waiting[row];
    search->waiting[row] = 0;
  } else if (search->board->restricted) {
    pass_on(search, row, true);
  } else {
    pass_on(search, row, false);
  }
}

static nq_status search_below(RowStates *rows, const Constraints *board, const Prefix *prefix,
                              bool prune, const Poll *poll, uint64_t nodes[NQ_MAX_VALUES]) {
  memset(nodes, 0, NQ_MAX_VALUES * sizeof *nodes);
  nodes[prefix->rows] = 1;
  if (prefix->rows == board->n)
    return NQ_OK;
  Search search = {.states = rows, .board = board, .poll = poll, .nodes = nodes, .prune = prune};
  RowStates *first = &rows[prefix->rows];
  first->columns[0] = prefix->columns;
  first->rising[0] = prefix->rising;
  first->falling[0] = prefix->falling;
  first->moves[0] = prefix_open(prefix, board, 0);
  search.waiting[prefix->rows] = first->moves[0] != 0;

  // Rows above `top` are spent. The top row is drained; a lower one waits for a full pass.
  for (int top = prefix->rows, row = top; top < board->n;) {
    if (row == top && search.waiting[row] == 0) {
      row = ++top;
    } else if (row > top && search.waiting[row] < PASS_STATES) {
      row--;
    } else {
      pass(&search, row);
      row += search.waiting[row + 1] >= PASS_STATES;
      if (++search.passes % PASSES_A_POLL == 0 && poll_stop(poll))
        return NQ_CANCELLED;
    }
  }
  return NQ_OK;
}

const BitmaskKernel SIMD_NAME(bitmask_kernel) = {search_below};
