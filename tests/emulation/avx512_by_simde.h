// The AVX-512 intrinsics that the kernels use, in portable C: SIMDe's, and what SIMDe 0.7 lacks.
#ifndef EMULATION_AVX512_BY_SIMDE_H
#define EMULATION_AVX512_BY_SIMDE_H

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#ifndef _mm512_mask_compress_epi16
static inline __m512i _mm512_mask_compress_epi16(__m512i rest, uint32_t mask, __m512i source) {
  uint16_t from[32], to[32];
  _mm512_storeu_si512(from, source);
  _mm512_storeu_si512(to, rest);
  for (int kept = 0; mask; mask &= mask - 1)
    to[kept++] = from[__builtin_ctz(mask)];
  return _mm512_loadu_si512(to);
}
#endif

#endif
