// Exact counts. Q(29) is past 2^64, so every sum is 128 bits wide.
#ifndef BASE_COUNTS_H
#define BASE_COUNTS_H

#include "nqueens.h"

#ifndef __SIZEOF_INT128__
#error "nqueens needs a 64-bit system, for its 128-bit integers"
#endif
__extension__ typedef unsigned __int128 uint128;

// The short vector that a unit yields. Most questions use only the first value.
typedef struct {
  uint128 value[NQ_MAX_VALUES];
} Counts;

static inline nq_uint128 to_halves(uint128 value) {
  return (nq_uint128){(uint64_t)value, (uint64_t)(value >> 64)};
}

static inline uint128 from_halves(nq_uint128 value) {
  return (uint128)value.high << 64 | value.low;
}

// The place of the first value that is not the expected one, or `count`.
static inline int first_difference(const nq_uint128 *values, const nq_uint128 *expected,
                                   int count) {
  int at = 0;
  while (at < count && from_halves(values[at]) == from_halves(expected[at]))
    at++;
  return at;
}

// An nq_uint128 in decimal. The text lasts to the end of the caller's block.
#define DECIMAL(count) nq_format(count, (char[NQ_DIGITS]){0})

#endif
