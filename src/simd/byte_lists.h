// Lists of set bits through a table, a byte at a time, for sets with no 16-bit compress.
#ifndef SIMD_BYTE_LISTS_H
#define SIMD_BYTE_LISTS_H

#include "simd/bit_places.h"

typedef uint16_t EightPlaces __attribute__((vector_size(16), aligned(2), may_alias));

ALWAYS_INLINE uint16_t *list_byte_bits(uint16_t *to, unsigned byte, unsigned base) {
  *(EightPlaces *)to = *(const EightPlaces *)bit_places[byte] + (uint16_t)base;
  return to + bit_count(byte);
}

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
