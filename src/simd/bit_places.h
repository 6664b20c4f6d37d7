// For each byte, the places of its set bits in rising order. Sets without a compress instruction
// look their shuffles up here.
#ifndef SIMD_BIT_PLACES_H
#define SIMD_BIT_PLACES_H

#include <stdint.h>

extern const uint16_t bit_places[256][8];

#endif
