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

#endif
