// A depth-first search with no branch on the board's contents.
//
// Each row has a stack of states. A pass takes the top of a stack, a vector at a time, and places
// the lowest untried square of every state. Children that can go on are packed onto the next row's
// stack, and parents with squares left are packed back. The search goes deeper when the next stack
// holds a full pass, so the lanes stay full and the memory bounded.
//
// Near the bottom most states are dead ends, so a child looks ahead: the next rows need an open
// square each, and a column that no later row can take must go to the very next one.
#include "engine/bitmask/search.h"
#include "simd/simd.h"

enum {
  FULL_SIGHT = 6,   // with this many rows left or fewer, a child looks at them all
  CHECKED_ROWS = 3, // of those, the ones that must each have an open square
  PASSES_A_POLL = 2048
};

typedef struct {
  RowStates *states;
  const Constraints *board;
  const Poll *poll;
  uint64_t *nodes;
  unsigned waiting[NQ_MAX_N + 1];
  unsigned passes;
  bool prune;
} Search;

typedef struct {
  Lanes columns, rising, falling, moves;
} States;

// The rows below a pass's own. `sight` is how many are looked at: 1, or all of them.
typedef struct {
  const uint32_t *allowed; // NULL on an empty board
  int sight;
} Outlook;

ALWAYS_INLINE States load_states(const RowStates *row, size_t at) {
  return (States){lanes_load(row->columns + at), lanes_load(row->rising + at),
                  lanes_load(row->falling + at), lanes_load(row->moves + at)};
}

// Returns where the next states go.
ALWAYS_INLINE size_t pack_states(RowStates *row, size_t at, States states, unsigned mask) {
  const Selection kept = lanes_selection(mask);
  lanes_store_selected(row->columns + at, kept, states.columns);
  lanes_store_selected(row->rising + at, kept, states.rising);
  lanes_store_selected(row->falling + at, kept, states.falling);
  lanes_store_selected(row->moves + at, kept, states.moves);
  return at + kept.count;
}

ALWAYS_INLINE Lanes closed_squares(States states, Outlook outlook, int ahead) {
  const Lanes attacked = states.rising >> ahead | states.falling << ahead;
  return outlook.allowed ? attacked | ~outlook.allowed[ahead] : attacked;
}

// Places each parent's lowest move. `live` gets the mask of the children that can go on.
ALWAYS_INLINE States first_children(States parents, Outlook outlook, unsigned *live) {
  const Lanes square = lanes_lowest_bit(parents.moves);
  States children = {parents.columns ^ square, (parents.rising | square) >> 1,
                     (parents.falling | square) << 1, lanes_all(0)};
  Lanes alive = square, forced = outlook.sight > 1 ? children.columns : lanes_all(0);
#pragma GCC unroll 8
  for (int ahead = 1; ahead < outlook.sight; ahead++) {
    const Lanes closed = closed_squares(children, outlook, ahead);
    if (ahead < CHECKED_ROWS)
      alive = lanes_both(alive, children.columns & ~closed);
    forced &= closed;
  }
  children.moves = children.columns & ~closed_squares(children, outlook, 0) &
                   (forced | lanes_where_zero(forced));
  *live = lanes_mask(lanes_both(alive, children.moves), forced & (forced - 1));
  return children;
}

ALWAYS_INLINE void pass_with(Search *search, int row, Outlook outlook) {
  RowStates *restrict stack = &search->states[row], *restrict below = stack + 1;
  const size_t end = search->waiting[row], begin = end > PASS_STATES ? end - PASS_STATES : 0;
  size_t kept = begin, born = search->waiting[row + 1];
  lanes_store(stack->moves + end, lanes_all(0)); // lanes past the end have no move

  // With one lane, finding children and packing them need more registers than there are. Apart, the
  // first loop is also one that a compiler can vectorise.
  const bool staged = LANE_COUNT == 1;
  RowStates stage;
  unsigned staged_live[ROW_ROOM];
  if (staged)
    for (size_t at = begin; at < end; at += LANE_COUNT)
      pack_states(&stage, at, first_children(load_states(stack, at), outlook, &staged_live[at]), 1);

  for (size_t at = begin; at < end; at += LANE_COUNT) {
    States parents = load_states(stack, at);
    unsigned live = staged ? staged_live[at] : 0;
    const States children =
        staged ? load_states(&stage, at) : first_children(parents, outlook, &live);
    born = pack_states(below, born, children, live);
    parents.moves ^= lanes_lowest_bit(parents.moves);
    kept = pack_states(stack, kept, parents, lanes_mask(parents.moves, lanes_all(0)));
  }
  search->nodes[row + 1] += end - begin; // each waiting state has a move
  search->waiting[row] = (unsigned)kept;
  search->waiting[row + 1] = (unsigned)born;
}

// Gives each sight its own unrolled loop.
ALWAYS_INLINE void pass_on(Search *search, int row, const uint32_t *allowed) {
  const int sight = search->prune ? search->board->n - row - 1 : 1;
  if (sight == FULL_SIGHT)
    pass_with(search, row, (Outlook){allowed, FULL_SIGHT});
  else if (sight == 5)
    pass_with(search, row, (Outlook){allowed, 5});
  else if (sight == 4)
    pass_with(search, row, (Outlook){allowed, 4});
  else if (sight == 3)
    pass_with(search, row, (Outlook){allowed, 3});
  else if (sight == 2)
    pass_with(search, row, (Outlook){allowed, 2});
  else
    pass_with(search, row, (Outlook){allowed, 1});
}

static void pass(Search *search, int row) {
  if (row == search->board->n - 1) { // one column is left, so a state with a move is a solution
    search->nodes[row + 1] += search->waiting[row];
    search->waiting[row] = 0;
  } else if (search->board->restricted) {
    pass_on(search, row, &search->board->allowed[row + 1]);
  } else {
    pass_on(search, row, NULL);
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
