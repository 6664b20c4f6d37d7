// Matches black fragments with white ones:
//
//   sum over x and y that share no line, and hold the required ones, of weight[place(x) + place(y)]
//
// Short runs are compared directly. In long ones a few pairs in a hundred match, so one run is made
// into tables that test a fragment of the other against 32 or more at once.
#include "engine/checkerboard/rings/direct.h"

#ifdef SIMD_HAS_LOOKUP
#include "engine/checkerboard/rings/permuted.h"
#else
#include "engine/checkerboard/rings/sliced.h"
#endif

static Run run_between(const Chunk *chunk, uint32_t first, uint32_t end) {
  INVARIANT(first <= end && end <= chunk->fragments.count);
  return (Run){(const uint32_t *)chunk->fragments.lines.memory + first,
               (const uint32_t *)chunk->fragments.places.memory + first, end - first};
}

static void match_runs(Matcher *matcher, Run a, Run b, uint32_t required) {
  if (a.count == 0 || b.count == 0)
    return;
  const Run longer = a.count > b.count ? a : b, shorter = a.count > b.count ? b : a;
  if (a.count * b.count < FEWEST_TABLE_PAIRS && !matcher->partners->always_by_tables)
    match_directly(matcher, shorter, longer, required);
  else
    match_by_tables(matcher, longer, shorter, required);
}

static Matcher matcher_for(const Partners *partners, HitQueue queue, Matches *matches) {
  return (Matcher){
      partners, queue, matches, {.weights = partners->weights.narrow, .places = queue.places}};
}

static void match_signature(const Partners *partners, const Chunk *chunk, const AnchorRuns *own,
                            uint32_t signature, HitQueue queue, Matches *matches) {
  Matcher matcher = matcher_for(partners, queue, matches);
  for (int size = own->least; size <= own->largest; size++) {
    const uint32_t *blacks = run_bounds(partners, chunk, own, 0, size);
    const uint32_t *whites = run_bounds(partners, chunk, own, 1, partners->queens - size);
    uint32_t black = signature; // each of its subsets in turn
    do {
      const uint32_t white = signature ^ black;
      match_runs(&matcher, run_between(chunk, blacks[black], blacks[black + 1]),
                 run_between(chunk, whites[white], whites[white + 1]),
                 partners->layouts[COLUMNS].required);
      black = (black - 1) & signature;
    } while (black != signature);
  }
  weigh_all(&matcher);
}

// The black ties with every white fragment, and the white ties with the other black ones.
static void match_ties(const Partners *partners, const Chunk *chunk, const AnchorRuns *own,
                       HitQueue queue, Matches *matches) {
  Matcher matcher = matcher_for(partners, queue, matches);
  const uint32_t required =
      partners->layouts[ROWS].required << ROWS_SHIFT | partners->layouts[COLUMNS].required;
  const int ties = 1 << partners->signature_rows;
  for (int colour = 0; colour < 2; colour++) {
    const uint32_t *ours = run_bounds(partners, chunk, own, colour, own->largest);
    const uint32_t *others = run_bounds(partners, chunk, own, !colour, own->least);
    match_runs(&matcher, run_between(chunk, ours[ties], ours[ties + 1]),
               run_between(chunk, others[0], others[ties + !colour]), required);
  }
  weigh_all(&matcher);
}

const MatchesKernel SIMD_NAME(matches_kernel) = {match_signature, match_ties};
