// A depth-first search with no branch on the board's contents.
//
// Each row has a stack of states, which are worked in the order of stacks.h. A pass places the
// lowest untried square of every state, a vector at a time.
//
// Near the bottom most states are dead ends, so a child looks ahead: the next rows need an open
// square each, and a column that no later row can take must go to the very next one.
#include "base/error.h"
#include "engine/bitmask/bitmask.h"
#include "simd/simd.h"

enum {
  FULL_SIGHT = 6,  // with this many rows left or fewer, a child looks at them all
  CHECKED_ROWS = 3 // of those, the ones that must each have an open square
};

typedef struct {
  RowStates *states;
  const Constraints *board;
  uint64_t *nodes;
  unsigned waiting[NQ_MAX_N + 1];
  bool prune;
} StackSearch;

_Static_assert(2 * PASS_STATES + LANE_COUNT <= STACK_ROOM, "a stack has room for spare lanes");

typedef FRONT_OF(Lanes) Fronts;

typedef struct {
  Fronts fronts;
  Lanes moves;
} States;

// The rows below a pass's own. `sight` is how many are looked at: 1, or all of them.
typedef struct {
  const uint32_t *allowed; // NULL on an empty board
  Rule rule;
  int sight;
} Outlook;

ALWAYS_INLINE States load_states(const RowStates *row, size_t at, Rule rule) {
  States states = {.fronts = {.columns = lanes_load(row->columns + at),
                              .rising = lanes_load(row->rising + at),
                              .falling = lanes_load(row->falling + at)},
                   .moves = lanes_load(row->moves + at)};
  if (rule == RULE_SUPERQUEEN)
    states.fronts.later_leaps = lanes_load(row->later_leaps + at);
  return states;
}

// Returns where the next states go.
ALWAYS_INLINE size_t pack_states(RowStates *row, size_t at, Rule rule, States states,
                                 unsigned mask) {
  const Selection kept = lanes_selection(mask);
  lanes_store_selected(row->columns + at, kept, states.fronts.columns);
  lanes_store_selected(row->rising + at, kept, states.fronts.rising);
  lanes_store_selected(row->falling + at, kept, states.fronts.falling);
  lanes_store_selected(row->moves + at, kept, states.moves);
  if (rule == RULE_SUPERQUEEN)
    lanes_store_selected(row->later_leaps + at, kept, states.fronts.later_leaps);
  return at + kept.count;
}

ALWAYS_INLINE Lanes closed_squares(Fronts fronts, Outlook outlook, int ahead) {
  const Lanes attacked = FRONT_ATTACKS(fronts, ahead);
  return outlook.allowed ? attacked | ~outlook.allowed[ahead] : attacked;
}

// Places each parent's lowest move. `live` gets the mask of the children that can go on.
ALWAYS_INLINE States first_children(States parents, Outlook outlook, unsigned *live) {
  const Lanes square = lanes_lowest_bit(parents.moves);
  const Fronts children = FRONT_AFTER(outlook.rule, parents.fronts, square);
  Lanes alive = square, forced = outlook.sight > 1 ? children.columns : lanes_all(0);
#pragma GCC unroll 8
  for (int ahead = 1; ahead < outlook.sight; ahead++) {
    const Lanes closed = closed_squares(children, outlook, ahead);
    if (ahead < CHECKED_ROWS)
      alive = lanes_lesser(alive, children.columns & ~closed);
    forced &= closed;
  }
  const Lanes moves = children.columns & ~closed_squares(children, outlook, 0) &
                      (forced | lanes_where_zero(forced));
  *live = lanes_mask(lanes_lesser(alive, moves), forced & (forced - 1));
  return (States){children, moves};
}

ALWAYS_INLINE void pass_with(StackSearch *search, int row, Outlook outlook) {
  RowStates *restrict stack = &search->states[row], *restrict below = stack + 1;
  const size_t end = search->waiting[row], begin = end > PASS_STATES ? end - PASS_STATES : 0;
  const Rule rule = outlook.rule;
  size_t kept = begin, born = search->waiting[row + 1];
  lanes_store(stack->moves + end, lanes_all(0)); // lanes past the end have no move

  // With one lane, finding children and packing them need more registers than there are. Apart, the
  // first loop is also one that a compiler can vectorise.
  const bool staged = LANE_COUNT == 1;
  RowStates stage;
  unsigned staged_live[STACK_ROOM];
  if (staged)
    for (size_t at = begin; at < end; at += LANE_COUNT)
      pack_states(&stage, at, rule,
                  first_children(load_states(stack, at, rule), outlook, &staged_live[at]), 1);

  for (size_t at = begin; at < end; at += LANE_COUNT) {
    States parents = load_states(stack, at, rule);
    unsigned live = staged ? staged_live[at] : 0;
    const States children =
        staged ? load_states(&stage, at, rule) : first_children(parents, outlook, &live);
    born = pack_states(below, born, rule, children, live);
    parents.moves ^= lanes_lowest_bit(parents.moves);
    kept = pack_states(stack, kept, rule, parents, lanes_nonzero(parents.moves));
  }
  INVARIANT(kept <= end && born <= search->waiting[row + 1] + end - begin);
  search->nodes[row + 1] += end - begin; // each waiting state has a move
  search->waiting[row] = (unsigned)kept;
  search->waiting[row + 1] = (unsigned)born;
}

// Gives each sight its own unrolled loop.
ALWAYS_INLINE void pass_on(StackSearch *search, int row, const uint32_t *allowed, Rule rule) {
  const int sight = search->prune ? search->board->n - row - 1 : 1;
  if (sight == FULL_SIGHT)
    pass_with(search, row, (Outlook){allowed, rule, FULL_SIGHT});
  else if (sight == 5)
    pass_with(search, row, (Outlook){allowed, rule, 5});
  else if (sight == 4)
    pass_with(search, row, (Outlook){allowed, rule, 4});
  else if (sight == 3)
    pass_with(search, row, (Outlook){allowed, rule, 3});
  else if (sight == 2)
    pass_with(search, row, (Outlook){allowed, rule, 2});
  else
    pass_with(search, row, (Outlook){allowed, rule, 1});
}

static void pass(void *context, int row) {
  StackSearch *search = context;
  if (row == search->board->n - 1) { // one column is left, so a state with a move is a solution
    search->nodes[row + 1] += search->waiting[row];
    search->waiting[row] = 0;
  } else if (search->board->restricted) {
    pass_on(search, row, &search->board->allowed[row + 1], RULE_QUEEN);
  } else if (search->board->rule == RULE_SUPERQUEEN) {
    pass_on(search, row, NULL, RULE_SUPERQUEEN);
  } else {
    pass_on(search, row, NULL, RULE_QUEEN);
  }
}

static nq_status search_below(RowStates *rows, const Constraints *board, const Prefix *prefix,
                              bool prune, const Poll *poll, uint64_t nodes[NQ_MAX_VALUES]) {
  // There is no loop for the torus, nor for superqueens on a board with constraints.
  INVARIANT(board->rule == RULE_QUEEN || (board->rule == RULE_SUPERQUEEN && !board->restricted));
  INVARIANT(bit_count(prefix->front.columns) == board->n - prefix->rows);
  memset(nodes, 0, NQ_MAX_VALUES * sizeof *nodes);
  nodes[prefix->rows] = 1;
  if (prefix->rows == board->n)
    return NQ_OK;
  StackSearch search = {.states = rows, .board = board, .nodes = nodes, .prune = prune};
  RowStates *first = &rows[prefix->rows];
  first->columns[0] = prefix->front.columns;
  first->rising[0] = prefix->front.rising;
  first->falling[0] = prefix->front.falling;
  first->later_leaps[0] = prefix->front.later_leaps;
  first->moves[0] = prefix_open(prefix, board, 0);
  search.waiting[prefix->rows] = first->moves[0] != 0;
  return drain_stacks(search.waiting, prefix->rows, board->n, pass, &search, poll);
}

const BitmaskKernel SIMD_NAME(bitmask_kernel) = {search_below};
