// For each byte, the places of its set bits in rising order. Sets without a compress instruction
// look their shuffles up here.
#ifndef SIMD_BIT_PLACES_H
#define SIMD_BIT_PLACES_H

#include <stdint.h>

extern const uint16_t bit_places[256][8];

// The same, with place i in bits 4 i to 4 i + 2.
extern const uint32_t packed_bit_places[256];

#endif
