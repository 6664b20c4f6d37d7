// The primitives in portable C, and their definition for the other instruction sets.
#ifndef SIMD_SCALAR_H
#define SIMD_SCALAR_H

// ---- Lanes: independent 32-bit masks side by side

enum { LANE_COUNT = 1 };
typedef uint32_t Lanes;

// Some of the lanes, and how many they are.
typedef struct {
  unsigned count;
} Selection;

// The lesser in each lane, which is nonzero where both are.
ALWAYS_INLINE Lanes lanes_lesser(Lanes a, Lanes b) {
  return a < b ? a : b;
}

// All ones in the lanes that are zero, and zero in the rest.
ALWAYS_INLINE Lanes lanes_where_zero(Lanes lanes) {
  return 0 - (Lanes)(lanes == 0);
}

// A bit for each lane in which `wanted` is nonzero and `veto` is zero.
ALWAYS_INLINE unsigned lanes_mask(Lanes wanted, Lanes veto) {
  return (unsigned)(wanted != 0) & (unsigned)(veto == 0);
}

ALWAYS_INLINE Selection lanes_selection(unsigned mask) {
  return (Selection){mask};
}

// The place of each lane's one set bit. A lane without one gives any number.
ALWAYS_INLINE Lanes lanes_bit_index(Lanes bit) {
  return (Lanes)lowest_index(bit | UINT64_C(1) << 32);
}

// Stores the selected lanes one after another. It may write all LANE_COUNT places.
ALWAYS_INLINE void lanes_store_selected(uint32_t *to, Selection selection, Lanes lanes) {
  (void)selection;
  *to = lanes;
}

// The numbers of the selected lanes, one after another.
ALWAYS_INLINE Lanes lanes_selected_numbers(Selection selection) {
  (void)selection;
  return 0;
}

// ---- Blocks: 512 bits that stand for 512 placements

typedef uint64_t Bits;
#include "simd/block.h"

// The number of set bits in each byte, none of which may pass 15.
ALWAYS_INLINE Bits bits_count_low_halves(Bits bits) {
  bits -= bits >> 1 & UINT64_C(0x0505050505050505);
  return (bits & UINT64_C(0x0303030303030303)) + (bits >> 2 & UINT64_C(0x0303030303030303));
}

// Within each quarter of 16 blocks, byte i of block j changes places with byte j of block i.
ALWAYS_INLINE void blocks_transpose_bytes(Block blocks[16]) {
  for (int span = 8; span > 0; span /= 2) { // ever smaller corners are swapped
    const Bits mask = span == 8 ? UINT64_MAX : UINT64_MAX / ((UINT64_C(1) << 8 * span) + 1);
    const int shift = span % 8 * 8, next = span / 8; // the upper bytes: in this word or the next
    for (int i = 0; i < 16; i = (i + span + 1) & ~span) {
      for (int v = 0; v < BLOCK_VECTORS; v += 1 + next) {
        Bits *upper = &blocks[i].vector[v + next], *lower = &blocks[i + span].vector[v];
        const Bits swapped = (*upper >> shift ^ *lower) & mask;
        *upper ^= swapped << shift;
        *lower ^= swapped;
      }
    }
  }
}

// Adds the 16 bytes of one quarter of a block to 16 tallies, which stop at UINT16_MAX.
ALWAYS_INLINE void block_tally_quarter(Block block, int quarter, uint16_t *tallies) {
  for (int byte = 0; byte < 16; byte++) {
    unsigned sum = tallies[byte] + (uint8_t)(block.vector[2 * quarter + byte / 8] >> byte % 8 * 8);
    tallies[byte] = (uint16_t)LESSER(sum, UINT16_MAX);
  }
}

// Quarter i of block j changes places with quarter j of block i.
ALWAYS_INLINE void blocks_transpose_quarters(Block blocks[4]) {
  blocks_transpose_whole_vectors(blocks);
}

ALWAYS_INLINE bool bits_are_zero(Bits bits) {
  return bits == 0;
}

#endif
