// Finishes pairings a vector at a time, in the order of stacks.h. A level is a pair, and the least
// single number always goes next, since short distances are the scarcest.
#include "base/error.h"
#include "engine/symmetric/pairing.h"
#include "simd/simd.h"

typedef struct {
  PairingStack *stacks;
  uint32_t gap;
  int levels;
  unsigned waiting[MOST_PAIRS + 1];
  uint64_t nodes, finished;
} PairingSearch;

typedef struct {
  Lanes single, near, far, moves;
} Pairings;

ALWAYS_INLINE Pairings load_pairings(const PairingStack *stack, size_t at) {
  return (Pairings){lanes_load(stack->single + at), lanes_load(stack->near + at),
                    lanes_load(stack->far + at), lanes_load(stack->moves + at)};
}

// Keeps the lanes in which `live` is nonzero. Returns where the next ones go.
ALWAYS_INLINE size_t pack_pairings(PairingStack *stack, size_t at, Pairings pairings, Lanes live) {
  const Selection kept = lanes_selection(lanes_nonzero(live));
  lanes_store_selected(stack->single + at, kept, pairings.single);
  lanes_store_selected(stack->near + at, kept, pairings.near);
  lanes_store_selected(stack->far + at, kept, pairings.far);
  lanes_store_selected(stack->moves + at, kept, pairings.moves);
  return at + kept.count;
}

// This is pairing_after and then pairing_partners, in halves of 32 bits. Two numbers or more stay
// single, so the least of them plus the gap is from 1 to 31, and every shift is in range.
ALWAYS_INLINE Pairings paired_with(Pairings parents, Lanes partner, uint32_t gap) {
  const Lanes own = lanes_lowest_bit(parents.single), lesser = lanes_bit_index(own);
  Pairings children = {.single = parents.single ^ own ^ partner,
                       .near = parents.near | partner >> lesser | partner << (lesser + gap),
                       .far = parents.far | partner >> (32 - gap - lesser)};
  const Lanes next = lanes_lowest_bit(children.single), least = lanes_bit_index(next);
  const Lanes by_sum = children.near >> (least + gap) | children.far << (32 - gap - least);
  children.moves = (children.single ^ next) & ~(children.near << least | by_sum);
  return children;
}

static void pass(void *context, int level) {
  PairingSearch *search = context;
  const size_t end = search->waiting[level], begin = end > PASS_STATES ? end - PASS_STATES : 0;
  if (level == search->levels - 1) { // one partner is left, so a pairing with a move is finished
    search->finished += end;
    search->waiting[level] = 0;
    return;
  }
  PairingStack *restrict stack = &search->stacks[level], *restrict below = stack + 1;
  const uint32_t gap = search->gap;
  size_t kept = begin, born = search->waiting[level + 1];
  lanes_store(stack->moves + end, lanes_all(0));    // lanes past the end have no move,
  lanes_store(stack->single + end, lanes_all(~0U)); // and shift by little
  for (size_t at = begin; at < end; at += LANE_COUNT) {
    Pairings parents = load_pairings(stack, at);
    const Lanes partner = lanes_lowest_bit(parents.moves);
    const Pairings children = paired_with(parents, partner, gap);
    born = pack_pairings(below, born, children, lanes_lesser(partner, children.moves));
    parents.moves ^= partner;
    kept = pack_pairings(stack, kept, parents, parents.moves);
  }
  search->nodes += end - begin;
  search->waiting[level] = (unsigned)kept;
  search->waiting[level + 1] = (unsigned)born;
}

static nq_status finish_pairings(PairingStack *stacks, int gap, Pairing start, const Poll *poll,
                                 Yield *yield) {
  PairingSearch search = {
      .stacks = stacks, .gap = (uint32_t)gap, .levels = bit_count(start.single) / 2};
  INVARIANT(bit_count(start.single) % 2 == 0 && search.levels >= 1 && (gap == 1 || gap == 2));
  stacks->single[0] = start.single;
  stacks->near[0] = (uint32_t)start.distances;
  stacks->far[0] = (uint32_t)(start.distances >> 32);
  stacks->moves[0] = pairing_partners(start, gap);
  search.waiting[0] = stacks->moves[0] != 0;
  const nq_status status = drain_stacks(search.waiting, 0, search.levels, pass, &search, poll);
  yield->counts.value[0] += search.finished;
  yield->nodes += search.nodes + search.finished;
  return status;
}

const PairingKernel SIMD_NAME(pairing_kernel) = {finish_pairings};
