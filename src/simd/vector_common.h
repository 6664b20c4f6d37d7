// Primitives that are the same for every vector set, once it has defined Lanes and Block.
#ifndef SIMD_VECTOR_COMMON_H
#define SIMD_VECTOR_COMMON_H

#include "simd/bit_places.h"

ALWAYS_INLINE Lanes lanes_where_zero(Lanes lanes) {
  return (Lanes)(lanes == 0);
}

// As a float, a power of two has its place for an exponent.
ALWAYS_INLINE Lanes lanes_bit_index(Lanes bit) {
  typedef int32_t Signed __attribute__((vector_size(sizeof(Lanes))));
  typedef float Floats __attribute__((vector_size(sizeof(Lanes))));
  return (((Lanes) __builtin_convertvector((Signed)bit, Floats) >> 23) + 1) & 31;
}

typedef uint16_t EightPlaces __attribute__((vector_size(16), aligned(2), may_alias));

// list_word_bits through a table, for sets with no 16-bit compress.
ALWAYS_INLINE uint16_t *list_word_bits_by_byte(uint16_t *to, uint64_t word, unsigned base) {
  EightPlaces bases = (EightPlaces){0} + (uint16_t)base;
#pragma GCC unroll 8
  for (int i = 0; i < 8; i++, word >>= 8, bases += 8) {
    *(EightPlaces *)to = *(const EightPlaces *)bit_places[word & 255] + bases;
    to += bit_count(word & 255);
  }
  return to;
}

#endif
