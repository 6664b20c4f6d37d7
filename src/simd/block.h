// 512 bits, in as many registers as that takes. A set's header defines Bits, then includes this.
#ifndef SIMD_BLOCK_H
#define SIMD_BLOCK_H

enum { BLOCK_VECTORS = 64 / sizeof(Bits) };

typedef struct {
  Bits vector[BLOCK_VECTORS];
} Block;

static const uint64_t LOW_HALVES = UINT64_C(0x0f0f0f0f0f0f0f0f); // of each byte

// Unrolled early, so that the compiler keeps a Block in registers.
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FOR_EACH_VECTOR(i) _Pragma("GCC unroll 8") for (int i = 0; i < BLOCK_VECTORS; i++)

// blocks_transpose_quarters, for a set whose registers hold no more than a quarter.
ALWAYS_INLINE void blocks_transpose_whole_vectors(Block blocks[4]) {
  const Block from[4] = {blocks[0], blocks[1], blocks[2], blocks[3]};
#pragma GCC unroll 16
  for (size_t i = 0; i < 16; i++)
    memcpy((char *)&blocks[i / 4] + i % 4 * 16, (const char *)&from[i % 4] + i / 4 * 16, 16);
}

#endif
