// The vector layer. A file named *_kernel.c is written once over these primitives and compiled
// once for each instruction set, with SIMD_SET naming it. scalar.h documents what a set supplies.
#ifndef SIMD_SIMD_H
#define SIMD_SIMD_H

#include "base/bits.h"

#include <stdbool.h>
#include <string.h>

// clang-format off
#define SIMD_TEXT(name) #name
#define SIMD_HEADER(set) SIMD_TEXT(simd/set.h) // NOLINT(bugprone-macro-parentheses)
// clang-format on
#define SIMD_JOIN(name, set) name##_##set
#define SIMD_EXPAND(name, set) SIMD_JOIN(name, set)

// The name under which this compilation exports `name`; choice.h finds it again.
#define SIMD_NAME(name) SIMD_EXPAND(name, SIMD_SET)

#include SIMD_HEADER(SIMD_SET)

// Stops a loop from being vectorised, where gathering a vector would be slower than plain loads.
#define KEEP_SCALAR(variable) __asm__("" : "+r"(variable))

// Operators work on Lanes and on Bits, so the rest needs no intrinsics.
ALWAYS_INLINE Lanes lanes_load(const uint32_t *from) {
  Lanes lanes;
  memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

ALWAYS_INLINE void lanes_store(uint32_t *to, Lanes lanes) {
  memcpy(to, &lanes, sizeof lanes);
}

#ifndef SIMD_HAS_MASK_TESTS
// A bit for each lane that is nonzero, and for each that is zero.
ALWAYS_INLINE unsigned lanes_nonzero(Lanes lanes) {
  return lanes_mask(lanes, (Lanes){0});
}

ALWAYS_INLINE unsigned lanes_zero(Lanes lanes) {
  return lanes_mask((Lanes){0} + 1, lanes);
}
#endif

ALWAYS_INLINE Selection lanes_select(Lanes wanted, Lanes veto) {
  return lanes_selection(lanes_mask(wanted, veto));
}

ALWAYS_INLINE Selection lanes_select_nonzero(Lanes lanes) {
  return lanes_selection(lanes_nonzero(lanes));
}

ALWAYS_INLINE Lanes lanes_all(uint32_t value) {
  return (Lanes){0} + value;
}

// All ones in the first `count` lanes, or in all if there are fewer, and zero in the rest.
ALWAYS_INLINE Lanes lanes_first(size_t count) {
  static const uint32_t ones[32] = {~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U,
                                    ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U};
  return lanes_load(ones + 16 - LESSER(count, LANE_COUNT));
}

ALWAYS_INLINE Lanes lanes_lowest_bit(Lanes lanes) {
  return lanes & -lanes;
}

// Both need a block aligned to 64 bytes.
ALWAYS_INLINE Block block_load(const uint64_t *from) {
  Block block;
  FOR_EACH_VECTOR(v) {
    block.vector[v] = ((const Bits *)from)[v];
  }
  return block;
}

ALWAYS_INLINE void block_store(uint64_t *to, Block block) {
  FOR_EACH_VECTOR(v) {
    ((Bits *)to)[v] = block.vector[v];
  }
}

ALWAYS_INLINE Block block_and(Block a, Block b) {
  FOR_EACH_VECTOR(v) {
    a.vector[v] &= b.vector[v];
  }
  return a;
}

ALWAYS_INLINE Block block_without(Block a, Block b) {
  FOR_EACH_VECTOR(v) {
    a.vector[v] &= ~b.vector[v];
  }
  return a;
}

ALWAYS_INLINE bool block_is_zero(Block block) {
  Bits any = {0};
  FOR_EACH_VECTOR(v) {
    any |= block.vector[v];
  }
  return bits_are_zero(any);
}

#ifndef SIMD_HAS_TERNARY_LOGIC
// A full adder for each bit. Returns the carries.
ALWAYS_INLINE Bits bits_add_two(Bits *sum, Bits a, Bits b) {
  const Bits either = a ^ b, carries = (a & b) | (either & *sum);
  *sum ^= either;
  return carries;
}

// The bits of `lower` under the mask change places with those of `upper` that lie `span` higher.
ALWAYS_INLINE void bits_swap_corners(Bits *upper, Bits *lower, int span, Bits low) {
  const Bits swapped = (*upper >> span ^ *lower) & low;
  *upper ^= swapped << span;
  *lower ^= swapped;
}
#endif

// Adds two blocks to a plane of bits, and returns what carries to the next.
ALWAYS_INLINE Block block_add_two(Block *plane, Block a, Block b) {
  FOR_EACH_VECTOR(v) {
    a.vector[v] = bits_add_two(&plane->vector[v], a.vector[v], b.vector[v]);
  }
  return a;
}

#endif
