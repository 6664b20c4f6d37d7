// Seeded random numbers that are the same on every machine (SplitMix64, by Steele, Lea and Flood).
// Shards and digests are made with scramble(), so it is part of the checkpoint format.
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include "base/bits.h"

// A one-to-one mixing of the bits.
static inline uint64_t scramble(uint64_t x) {
  x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
  x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
  return x ^ x >> 31;
}

static inline uint64_t random_next(uint64_t *state) {
  return scramble(*state += UINT64_C(0x9e3779b97f4a7c15));
}

static inline uint64_t random_below(uint64_t *state, uint64_t bound) {
  return random_next(state) % bound;
}

// One bit of a set that is not empty.
static inline uint32_t random_bit(uint64_t *state, uint32_t set) {
  for (uint64_t skip = random_below(state, (uint64_t)bit_count(set)); skip > 0; skip--)
    set &= set - 1;
  return lowest_bit(set);
}

#endif
