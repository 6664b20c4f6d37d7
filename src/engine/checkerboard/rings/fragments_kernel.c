// Sorts an anchor's fragments into runs:
//
//   run[colour][size][signature] = its fragments of that kind that score below it
//   run[colour][size][ties]      = those that score the same
//
// Where there are no roles, every fragment counts as scoring below.
#include "engine/checkerboard/rings/growth.h"

// Each half of each lane, read backwards.
ALWAYS_INLINE Lanes mirror_halves(Lanes lanes) {
  uint32_t mask = 0x00ff00ff;
#pragma GCC unroll 4
  for (int span = 8; span > 0; span /= 2, mask ^= mask << span)
    lanes = (lanes >> span & mask) | (lanes << span & ~mask);
  return lanes;
}

ALWAYS_INLINE Lanes moved_down(Lanes sets) {
  return sets >> lanes_bit_index(lanes_lowest_bit(sets)) % 32;
}

// shape_of(rows) + shape_of(columns), which is what ranks the fragments of one size.
ALWAYS_INLINE Lanes shapes_of(Lanes lines) {
  const Lanes mirrored = mirror_halves(lines);
  return lanes_lesser(moved_down(lines >> ROWS_SHIFT), moved_down(mirrored >> ROWS_SHIFT)) +
         lanes_lesser(moved_down(lines & UINT16_MAX), moved_down(mirrored & UINT16_MAX));
}

// Copies the fragments whose shapes add up to `least` or more, but less than `bound`. Returns
// whether any reaches the bound exactly.
static bool copy_scoring(const Fragments *from, size_t first, size_t end, uint32_t least,
                         uint32_t bound, Fragments *to) {
  const uint32_t *from_lines = from->lines.memory, *from_places = from->places.memory;
  uint32_t *to_lines = to->lines.memory, *to_places = to->places.memory;
  size_t count = to->count;
  unsigned at_bound = 0;
  for (size_t at = first; at < end; at += LANE_COUNT) {
    const Lanes lines = lanes_load(from_lines + at), places = lanes_load(from_places + at);
    const Lanes present = lanes_first(end - at), above = shapes_of(lines) - least;
    // Scores are small, so one that is out of range sets the top bit of a difference.
    const Selection kept = lanes_select(present, (above | (bound - least - 1 - above)) >> 31);
    at_bound |= lanes_mask(present, above - (bound - least));
    lanes_store_selected(to_lines + count, kept, lines);
    lanes_store_selected(to_places + count, kept, places);
    count += kept.count;
  }
  to->count = count;
  return at_bound != 0;
}

// Only fragments as large as the anchor's higher one can tie with it, or outscore it.
static bool store_size(const Growth *growth, int size, Anchor anchor, Chunk *chunk,
                       uint32_t *bounds) {
  const Fragments *found = &growth->sizes[size];
  Fragments *stored = &chunk->fragments;
  if (!make_room(stored, found->count, false))
    return false;
  if (growth->partners->has_roles && size == (int)(anchor.score >> FRAGMENT_SIZE_SHIFT)) {
    const uint32_t score = anchor.score & low_bits(FRAGMENT_SIZE_SHIFT);
    bool any_ties = false;
    for (size_t run = 0; run < growth->runs; run++) {
      any_ties |= copy_scoring(found, growth->bounds[size][run], growth->bounds[size][run + 1], 0,
                               score, stored);
      bounds[run + 1] = (uint32_t)stored->count;
    }
    if (any_ties)
      copy_scoring(found, 0, found->count, score, score + 1, stored);
  } else {
    for (size_t run = 0; run < growth->runs; run++)
      bounds[run + 1] = (uint32_t)stored->count + growth->bounds[size][run + 1];
    const size_t bytes = found->count * sizeof(uint32_t);
    if (bytes > 0) {
      memcpy((uint32_t *)stored->lines.memory + stored->count, found->lines.memory, bytes);
      memcpy((uint32_t *)stored->places.memory + stored->count, found->places.memory, bytes);
    }
    stored->count += found->count;
  }
  bounds[growth->runs + 1] = (uint32_t)stored->count;
  return true;
}

static nq_status find_runs(const Partners *partners, Anchor anchor, Chunk *chunk, AnchorRuns *own) {
  INVARIANT(partners->signature_rows <= MOST_SIGNATURE_ROWS && partners->queens <= MOST_QUEENS);
  const int queens = partners->queens;
  const int largest = partners->has_roles ? (int)(anchor.score >> FRAGMENT_SIZE_SHIFT) : queens;
  *own = (AnchorRuns){queens - largest, largest, chunk->bound_count};
  const size_t bound_count =
      1 + (size_t)(2 * (largest - own->least + 1) * ((1 << partners->signature_rows) + 1));
  if (!buffer_extend(&chunk->bounds, (chunk->bound_count + bound_count) * sizeof(uint32_t)))
    return NQ_NO_MEMORY;
  const size_t first_fragment = chunk->fragments.count;
  *run_bounds(partners, chunk, own, 0, own->least) = (uint32_t)first_fragment;

  Growth growth;
  growth.partners = partners;
  growth.sizes = chunk->growing;
  growth.least = own->least;
  growth.largest = largest;
  for (int colour = 0; colour < 2; colour++) {
    if (!find_fragments(&growth, anchor, colour))
      return NQ_NO_MEMORY;
    if (growth.largest_found < growth.least) {
      chunk->fragments.count = first_fragment;
      return NQ_NO_SOLUTION;
    }
    for (int size = own->least; size <= largest; size++)
      if (!store_size(&growth, size, anchor, chunk, run_bounds(partners, chunk, own, colour, size)))
        return NQ_NO_MEMORY;
    growth.least = queens - growth.largest_found; // what the second colour must make up
  }
  chunk->bound_count += bound_count;
  return NQ_OK;
}

const FragmentsKernel SIMD_NAME(fragments_kernel) = {find_runs};
