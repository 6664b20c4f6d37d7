// For the sparse kernel only: turns a batch of probed blocks into entries of the tally.
//
// The 32-bit words that hold a hit are packed together. Each round then takes the lowest hit of
// every word, a vector at a time, and packs those that still hold one.
//
// Finding which words to keep and moving them are separate loops on purpose. Where speculative
// store bypass is off, as on many cloud machines, no load may start before the addresses of all
// earlier stores are known, so an address must never wait on a long calculation.
#ifndef ENGINE_CHECKERBOARD_HITS_H
#define ENGINE_CHECKERBOARD_HITS_H

#include "engine/checkerboard/join.h"
#include "simd/simd.h"

enum { BLOCK_VECTORS = BLOCK_LANE_WORDS / LANE_COUNT };

ALWAYS_INLINE void keep_block(HitScratch *scratch, size_t probe, Block hits, uint32_t cell) {
  scratch->cells[probe] = cell << 16;
#pragma GCC unroll 16
  for (size_t i = 0; i < BLOCK_VECTORS; i++) {
    const Lanes words = block_lanes(hits, (int)i);
    lanes_store(scratch->words + (probe * BLOCK_VECTORS + i) * LANE_COUNT, words);
    scratch->marks[probe * BLOCK_VECTORS + i] = lanes_mask(words, lanes_all(0));
  }
}

// Returns the new count. Packing in place is safe: it never writes past what it has just read.
ALWAYS_INLINE size_t pack_vector(HitScratch *scratch, size_t vector, unsigned mark, Lanes origins,
                                 size_t count) {
  const Selection selection = lanes_selection(mark);
  lanes_store_selected(scratch->words + count, selection,
                       lanes_load(scratch->words + vector * LANE_COUNT));
  lanes_store_selected(scratch->origins + count, selection, origins);
  return count + selection.count;
}

// Most vectors hold no hit, so their marks are packed first, each with its vector's number on top.
ALWAYS_INLINE size_t pack_blocks(HitScratch *scratch, size_t probes) {
  static const uint32_t in_order[BLOCK_LANE_WORDS] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                      8, 9, 10, 11, 12, 13, 14, 15};
  const size_t vectors = probes * BLOCK_VECTORS;
  lanes_store(scratch->marks + vectors, lanes_all(0));
  size_t marked = 0;
  Lanes numbers = lanes_load(in_order) << 16;
  for (size_t at = 0; at < vectors; at += LANE_COUNT, numbers += LANE_COUNT << 16) {
    const Lanes marks = lanes_load(scratch->marks + at);
    const Selection selection = lanes_select(marks, lanes_all(0));
    lanes_store_selected(scratch->marks + marked, selection, marks | numbers);
    marked += selection.count;
  }
  const Lanes first_lanes = lanes_load(in_order) * 32;
  size_t count = 0;
  for (size_t i = 0; i < marked; i++) {
    const uint32_t vector = scratch->marks[i] >> 16, mark = scratch->marks[i] & UINT16_MAX;
    const uint32_t origin =
        scratch->cells[vector / BLOCK_VECTORS] + vector % BLOCK_VECTORS * LANE_COUNT * 32;
    count = pack_vector(scratch, vector, mark, first_lanes + origin, count);
  }
  return count;
}

ALWAYS_INLINE void take_lowest_hits(HitScratch *scratch, size_t count) {
  lanes_store(scratch->words + count, lanes_all(0));
  lanes_store(scratch->origins + count, lanes_all(0));
  for (size_t at = 0; at < count; at += LANE_COUNT) {
    const Lanes words = lanes_load(scratch->words + at),
                origins = lanes_load(scratch->origins + at);
    const Lanes hit = lanes_lowest_bit(words);
    lanes_store(scratch->hits + at, origins + lanes_bit_index(hit));
    lanes_store(scratch->words + at, words ^ hit);
    scratch->marks[at / LANE_COUNT] = lanes_mask(words ^ hit, lanes_all(0));
  }
}

ALWAYS_INLINE uint32_t entry_of(const Slice *slice, uint32_t hit) {
  return slice->rows[hit & UINT16_MAX] + (hit >> 16);
}

static __attribute__((noinline)) uint64_t sum_entries(const HitScratch *scratch, size_t count,
                                                      const Slice *slice, const uint16_t *entries) {
  uint64_t sum = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < count; i++) {
    sum += entries[entry_of(slice, scratch->hits[i])];
    KEEP_SCALAR(sum);
  }
  return sum;
}

static void add_to_entries(HitScratch *scratch, size_t count, const Slice *slice,
                           uint16_t *entries) {
  for (size_t i = 0; i < count; i++) {
    scratch->hits[i] = entry_of(slice, scratch->hits[i]);
    __builtin_prefetch(entries + scratch->hits[i], 1);
  }
  for (size_t i = 0; i < count; i++) {
    uint16_t *entry = entries + scratch->hits[i];
    *entry = (uint16_t)(*entry + (*entry < UINT16_MAX));
  }
}

// Adds each hit's entry to `sum` or, if that is NULL, adds one to the entry. Returns the hits.
static size_t take_hits(HitScratch *scratch, size_t probes, const Slice *slice, Tally tally,
                        uint128 *sum) {
  size_t hits = 0;
  for (size_t count = pack_blocks(scratch, probes); count > 0;) {
    take_lowest_hits(scratch, count);
    if (sum)
      *sum += sum_entries(scratch, count, slice, tally.entries);
    else
      add_to_entries(scratch, count, slice, tally.entries);
    hits += count;
    const size_t vectors = divide_up(count, LANE_COUNT);
    count = 0;
    for (size_t vector = 0; vector < vectors; vector++)
      count = pack_vector(scratch, vector, scratch->marks[vector],
                          lanes_load(scratch->origins + vector * LANE_COUNT), count);
  }
  return hits;
}

#endif
