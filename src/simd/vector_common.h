// Primitives that are the same for every vector set, once it has defined Lanes and Block.
#ifndef SIMD_VECTOR_COMMON_H
#define SIMD_VECTOR_COMMON_H

ALWAYS_INLINE Lanes lanes_where_zero(Lanes lanes) {
  return (Lanes)(lanes == 0);
}

// As a float, a power of two has its place for an exponent.
ALWAYS_INLINE Lanes lanes_bit_index(Lanes bit) {
  typedef float Floats __attribute__((vector_size(sizeof(Lanes))));
  Floats powers = {0};
  for (unsigned lane = 0; lane < sizeof(Lanes) / sizeof(float); lane++) // one instruction
    powers[lane] = (float)(int32_t)bit[lane];
  return (((Lanes)powers >> 23) + 1) & 31;
}

// The set's own: within each 16 bytes, those of the low (0) or high (1) half from `a` and `b` in
// turn.
ALWAYS_INLINE Bits bits_zip(Bits a, Bits b, int half);

// Four perfect shuffles make the transpose.
ALWAYS_INLINE void blocks_transpose_bytes(Block blocks[16]) {
  FOR_EACH_VECTOR(v) {
    Bits from[16], to[16];
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++)
      from[i] = blocks[i].vector[v];
#pragma GCC unroll 4
    for (int round = 0; round < 4; round++) {
#pragma GCC unroll 16
      for (int i = 0; i < 16; i++)
        to[i] = bits_zip(from[i / 2], from[i / 2 + 8], i % 2);
      memcpy(from, to, sizeof from);
    }
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++)
      blocks[i].vector[v] = from[i];
  }
}

#endif
