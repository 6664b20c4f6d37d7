// 512 bits, in as many registers as that takes. A set's header defines Bits, then includes this.
#ifndef SIMD_BLOCK_H
#define SIMD_BLOCK_H

enum { BLOCK_PARTS = 64 / sizeof(Bits) };

typedef struct {
  Bits part[BLOCK_PARTS];
} Block;

static const uint64_t LOW_HALVES = UINT64_C(0x0f0f0f0f0f0f0f0f); // of each byte

// Unrolled early, so that the compiler keeps a Block in registers.
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FOR_EACH_PART(i) _Pragma("GCC unroll 8") for (int i = 0; i < BLOCK_PARTS; i++)

#endif
