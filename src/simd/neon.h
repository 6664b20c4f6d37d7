// The primitives of scalar.h for NEON on little-endian 64-bit Arm.
#ifndef SIMD_NEON_H
#define SIMD_NEON_H

#include "simd/choice.h"

#include <arm_neon.h>

enum { LANE_COUNT = 4 };
typedef uint32_t Lanes __attribute__((vector_size(16)));

typedef struct {
  uint8x16_t shuffle;
  unsigned count;
} Selection;

ALWAYS_INLINE Lanes lanes_lesser(Lanes a, Lanes b) {
  return (Lanes)vminq_u32((uint32x4_t)a, (uint32x4_t)b);
}

ALWAYS_INLINE unsigned lanes_mask(Lanes wanted, Lanes veto) {
  return vaddvq_u32((uint32x4_t)((Lanes)((wanted != 0) & (veto == 0)) & (Lanes){1, 2, 4, 8}));
}

ALWAYS_INLINE Selection lanes_selection(unsigned mask) {
  // Lane p is bytes 4p to 4p + 3, and nibble m of the constant is the number of bits in m.
  Lanes shuffle = (Lanes)vmovl_u16(vld1_u16(bit_places[mask])) * 0x04040404U + 0x03020100U;
  return (Selection){(uint8x16_t)shuffle, UINT64_C(0x4332322132212110) >> 4 * mask & 15};
}

ALWAYS_INLINE void lanes_store_selected(uint32_t *to, Selection selection, Lanes lanes) {
  vst1q_u32(to, (uint32x4_t)vqtbl1q_u8((uint8x16_t)lanes, selection.shuffle));
}

ALWAYS_INLINE Lanes lanes_selected_numbers(Selection selection) {
  return (Lanes)selection.shuffle >> 2 & 3;
}

typedef uint64_t Bits __attribute__((vector_size(16), may_alias));
#include "simd/block.h"
#include "simd/vector_common.h"

ALWAYS_INLINE Bits bits_count_low_halves(Bits bits) {
  return (Bits)vcntq_u8((uint8x16_t)bits);
}

ALWAYS_INLINE Bits bits_zip(Bits a, Bits b, int half) {
  return (Bits)(half ? vzip2q_u8((uint8x16_t)a, (uint8x16_t)b)
                     : vzip1q_u8((uint8x16_t)a, (uint8x16_t)b));
}

ALWAYS_INLINE void block_tally_quarter(Block block, int quarter, uint16_t *tallies) {
  uint8x16_t bytes = (uint8x16_t)block.vector[quarter];
  vst1q_u16(tallies, vqaddq_u16(vld1q_u16(tallies), vmovl_u8(vget_low_u8(bytes))));
  vst1q_u16(tallies + 8, vqaddq_u16(vld1q_u16(tallies + 8), vmovl_high_u8(bytes)));
}

ALWAYS_INLINE void blocks_transpose_quarters(Block blocks[4]) {
  blocks_transpose_whole_vectors(blocks);
}

ALWAYS_INLINE bool bits_are_zero(Bits bits) {
  return vmaxvq_u32((uint32x4_t)bits) == 0;
}

#endif
