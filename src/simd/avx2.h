// The primitives of scalar.h for AVX2, with BMI1, BMI2 and POPCNT.
#ifndef SIMD_AVX2_H
#define SIMD_AVX2_H

#include "simd/choice.h"

#include <immintrin.h>

enum { LANE_COUNT = 8 };
typedef uint32_t Lanes __attribute__((vector_size(32)));

typedef struct {
  __m256i shuffle;
  unsigned count;
} Selection;

ALWAYS_INLINE Lanes lanes_lesser(Lanes a, Lanes b) {
  return (Lanes)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

ALWAYS_INLINE unsigned lanes_mask(Lanes wanted, Lanes veto) {
  return (unsigned)_mm256_movemask_ps((__m256)((wanted != 0) & (veto == 0)));
}

ALWAYS_INLINE Selection lanes_selection(unsigned mask) {
  const __m128i places = _mm_load_si128((const __m128i *)bit_places[mask]);
  return (Selection){_mm256_cvtepu16_epi32(places), (unsigned)bit_count(mask)};
}

ALWAYS_INLINE void lanes_store_selected(uint32_t *to, Selection selection, Lanes lanes) {
  _mm256_storeu_si256((__m256i *)to,
                      _mm256_permutevar8x32_epi32((__m256i)lanes, selection.shuffle));
}

ALWAYS_INLINE Lanes lanes_selected_numbers(Selection selection) {
  return (Lanes)selection.shuffle;
}

typedef uint64_t Bits __attribute__((vector_size(32), may_alias));
#include "simd/block.h"
#include "simd/vector_common.h"

ALWAYS_INLINE Bits bits_count_low_halves(Bits bits) {
  const __m256i counts =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  return (Bits)_mm256_shuffle_epi8(counts, (__m256i)bits);
}

ALWAYS_INLINE Bits bits_zip(Bits a, Bits b, int half) {
  return (Bits)(half ? _mm256_unpackhi_epi8((__m256i)a, (__m256i)b)
                     : _mm256_unpacklo_epi8((__m256i)a, (__m256i)b));
}

ALWAYS_INLINE void block_tally_quarter(Block block, int quarter, uint16_t *tallies) {
  __m256i half = (__m256i)block.vector[quarter / 2];
  __m128i bytes = quarter % 2 ? _mm256_extracti128_si256(half, 1) : _mm256_castsi256_si128(half);
  __m256i *to = (__m256i *)tallies;
  _mm256_storeu_si256(to, _mm256_adds_epu16(_mm256_loadu_si256(to), _mm256_cvtepu8_epi16(bytes)));
}

ALWAYS_INLINE void blocks_transpose_quarters(Block blocks[4]) {
  const Block from[4] = {blocks[0], blocks[1], blocks[2], blocks[3]};
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++) {
    const __m256i a = (__m256i)from[i % 2 * 2].vector[i / 2];
    const __m256i b = (__m256i)from[i % 2 * 2 + 1].vector[i / 2];
    blocks[i / 2 * 2].vector[i % 2] = (Bits)_mm256_permute2x128_si256(a, b, 0x20);
    blocks[i / 2 * 2 + 1].vector[i % 2] = (Bits)_mm256_permute2x128_si256(a, b, 0x31);
  }
}

ALWAYS_INLINE bool bits_are_zero(Bits bits) {
  return _mm256_testz_si256((__m256i)bits, (__m256i)bits);
}

#endif
