// The primitives of scalar.h for AVX-512 F, BW and VL: Skylake, Zen 4 and later. The compiler fuses
// most of the kernels' three-input logic into vpternlog by itself.
#ifndef SIMD_AVX512_H
#define SIMD_AVX512_H

#ifdef SIMD_EMULATED // a header of stand-ins, for tests on a CPU without the set
#include SIMD_EMULATED
#else
#include <immintrin.h>
#endif

enum { LANE_COUNT = 16 };
typedef uint32_t Lanes __attribute__((vector_size(64)));

typedef uint16_t Halves __attribute__((vector_size(64)));
static const Halves HALF_NUMBERS = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                    16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

typedef struct {
  uint16_t mask;
  unsigned count;
} Selection;

ALWAYS_INLINE Lanes lanes_lesser(Lanes a, Lanes b) {
  return (Lanes)_mm512_min_epu32((__m512i)a, (__m512i)b);
}

#define SIMD_HAS_MASK_TESTS

ALWAYS_INLINE unsigned lanes_nonzero(Lanes lanes) {
  return _mm512_test_epi32_mask((__m512i)lanes, (__m512i)lanes);
}

ALWAYS_INLINE unsigned lanes_mask(Lanes wanted, Lanes veto) {
  const uint16_t mask = (uint16_t)lanes_nonzero(wanted);
  return _mm512_mask_cmpeq_epi32_mask(mask, (__m512i)veto, _mm512_setzero_si512());
}

ALWAYS_INLINE unsigned lanes_zero(Lanes lanes) {
  return _mm512_cmpeq_epi32_mask((__m512i)lanes, _mm512_setzero_si512());
}

ALWAYS_INLINE Selection lanes_selection(unsigned mask) {
  return (Selection){(uint16_t)mask, (unsigned)bit_count(mask)};
}

// Compressing straight to memory is microcoded on Zen 4, and zero-masking has a false dependency.
ALWAYS_INLINE void lanes_store_selected(uint32_t *to, Selection selection, Lanes lanes) {
  _mm512_storeu_si512(to,
                      _mm512_mask_compress_epi32((__m512i)lanes, selection.mask, (__m512i)lanes));
}

ALWAYS_INLINE Lanes lanes_selected_numbers(Selection selection) {
  const __m512i numbers = (__m512i)(Lanes){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return (Lanes)_mm512_mask_compress_epi32(numbers, selection.mask, numbers);
}

// Only this set has the next two, which treat a pair of vectors as 32 words.
#define SIMD_HAS_LOOKUP

// The words that each lane's lowest five bits name.
ALWAYS_INLINE Lanes lanes_lookup(const Lanes pair[2], Lanes numbers) {
  return (Lanes)_mm512_permutex2var_epi32((__m512i)pair[0], (__m512i)numbers, (__m512i)pair[1]);
}

// One bit of each word.
ALWAYS_INLINE uint32_t lanes_pair_mask(const Lanes pair[2], int bit) {
  const Halves numbers = HALF_NUMBERS * 2 + (uint16_t)(bit / 16);
  const Halves halves =
      (Halves)_mm512_permutex2var_epi16((__m512i)pair[0], (__m512i)numbers, (__m512i)pair[1]);
  return _mm512_movepi16_mask((__m512i)(halves << (15 - bit % 16)));
}

typedef uint64_t Bits __attribute__((vector_size(64), may_alias));
#include "simd/block.h"
#include "simd/vector_common.h"

ALWAYS_INLINE Bits bits_count_low_halves(Bits bits) {
  const __m512i counts =
      _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  return (Bits)_mm512_shuffle_epi8(counts, (__m512i)bits);
}

ALWAYS_INLINE Bits bits_zip(Bits a, Bits b, int half) {
  return (Bits)(half ? _mm512_unpackhi_epi8((__m512i)a, (__m512i)b)
                     : _mm512_unpacklo_epi8((__m512i)a, (__m512i)b));
}

ALWAYS_INLINE void block_tally_quarter(Block block, int quarter, uint16_t *tallies) {
  __m512i all = (__m512i)block.vector[0];
  __m128i bytes = quarter == 0   ? _mm512_castsi512_si128(all)
                  : quarter == 1 ? _mm512_extracti32x4_epi32(all, 1)
                  : quarter == 2 ? _mm512_extracti32x4_epi32(all, 2)
                                 : _mm512_extracti32x4_epi32(all, 3);
  __m256i *to = (__m256i *)tallies;
  _mm256_storeu_si256(to, _mm256_adds_epu16(_mm256_loadu_si256(to), _mm256_cvtepu8_epi16(bytes)));
}

ALWAYS_INLINE void blocks_transpose_quarters(Block blocks[4]) {
  enum { EVEN_QUARTERS = 0x88, ODD_QUARTERS = 0xdd }; // of one operand, and then of the other
#pragma GCC unroll 2
  for (int round = 0; round < 2; round++) {
    const __m512i a = (__m512i)blocks[0].vector[0], b = (__m512i)blocks[1].vector[0];
    const __m512i c = (__m512i)blocks[2].vector[0], d = (__m512i)blocks[3].vector[0];
    blocks[0].vector[0] = (Bits)_mm512_shuffle_i32x4(a, b, EVEN_QUARTERS);
    blocks[1].vector[0] = (Bits)_mm512_shuffle_i32x4(c, d, EVEN_QUARTERS);
    blocks[2].vector[0] = (Bits)_mm512_shuffle_i32x4(a, b, ODD_QUARTERS);
    blocks[3].vector[0] = (Bits)_mm512_shuffle_i32x4(c, d, ODD_QUARTERS);
  }
}

ALWAYS_INLINE bool bits_are_zero(Bits bits) {
  return !lanes_nonzero((Lanes)bits);
}

// This set has its own of the next two, which simd.h explains. The compiler's are longer.
#define SIMD_HAS_TERNARY_LOGIC

#define BITS_LOGIC(a, b, c, table)                                                                 \
  (Bits) _mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table)

ALWAYS_INLINE Bits bits_add_two(Bits *sum, Bits a, Bits b) {
  enum { PARITY = 0x96, CARRY = 0xd4 }; // the second reads the carry off a, b and the new sum
  *sum = BITS_LOGIC(*sum, a, b, PARITY);
  return BITS_LOGIC(a, b, *sum, CARRY);
}

ALWAYS_INLINE void bits_swap_corners(Bits *upper, Bits *lower, int span, Bits low) {
  enum { SELECT = 0xe4 }; // the first operand's bits where the third has ones, else the second's
  const Bits raised = *lower << span, lowered = *upper >> span;
  *upper = BITS_LOGIC(*upper, raised, low, SELECT);
  *lower = BITS_LOGIC(lowered, *lower, low, SELECT);
}

#endif
