// Small named operations on sets held as bit masks.
#ifndef BASE_BITS_H
#define BASE_BITS_H

#include <stddef.h>
#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

enum { CACHE_LINE = 128 }; // two of x86's, which prefetches them in pairs

static inline int bit_count(uint64_t set) {
  return __builtin_popcountll(set);
}

// The number of set bits in each byte.
static inline uint64_t count_bits_by_byte(uint64_t bits) {
  bits -= bits >> 1 & UINT64_C(0x5555555555555555);
  bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
  return (bits + (bits >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
}

// The set must not be empty.
static inline int lowest_index(uint64_t set) {
  return __builtin_ctzll(set);
}

static inline int highest_index(uint64_t set) {
  return 63 - __builtin_clzll(set);
}

static inline uint32_t lowest_bit(uint32_t set) {
  return set & (0U - set);
}

// The set {0, ..., width - 1}, for a width of 0 to 32.
static inline uint32_t low_bits(int width) {
  return (uint32_t)((UINT64_C(1) << width) - 1);
}

static inline uint32_t reverse_bits(uint32_t set, int width) {
  set = (set & 0x55555555U) << 1 | (set >> 1 & 0x55555555U);
  set = (set & 0x33333333U) << 2 | (set >> 2 & 0x33333333U);
  set = (set & 0x0f0f0f0fU) << 4 | (set >> 4 & 0x0f0f0f0fU);
  return (uint32_t)((uint64_t)__builtin_bswap32(set) >> (32 - width));
}

// Moves every member one place up round a ring of `width` places.
static inline uint32_t rotate_bits(uint32_t set, int width) {
  return (uint32_t)(set << 1 | (uint64_t)set << 1 >> width) & low_bits(width);
}

// The lines of a board of n from the middle outwards, which is the order that prunes soonest.
static inline int from_middle(int n, int turn) {
  return turn % 2 ? n / 2 - (turn + 1) / 2 : n / 2 + turn / 2;
}

static inline size_t divide_up(size_t value, size_t divisor) {
  return (value + divisor - 1) / divisor;
}

static inline size_t round_up(size_t value, size_t multiple) {
  return divide_up(value, multiple) * multiple;
}

#endif
