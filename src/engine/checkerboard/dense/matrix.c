#include "engine/checkerboard/dense/matrix.h"

#include "base/bits.h"

ALWAYS_INLINE void swap_corners(BitMatrix matrix, int span, uint64_t mask) {
  for (int row = 0; row < 64; row = (row + span + 1) & ~span) {
    uint64_t *restrict upper = matrix[row], *restrict lower = matrix[row + span];
    for (int word = 0; word < BLOCK_WORDS; word++) {
      const uint64_t swapped = (upper[word] >> span ^ lower[word]) & mask;
      upper[word] ^= swapped << span;
      lower[word] ^= swapped;
    }
  }
}

// Eight 64 by 64 transposes side by side, each swapping ever smaller corners.
void matrix_transpose(BitMatrix matrix) {
  swap_corners(matrix, 32, UINT64_C(0x00000000ffffffff));
  swap_corners(matrix, 16, UINT64_C(0x0000ffff0000ffff));
  swap_corners(matrix, 8, UINT64_C(0x00ff00ff00ff00ff));
  swap_corners(matrix, 4, UINT64_C(0x0f0f0f0f0f0f0f0f));
  swap_corners(matrix, 2, UINT64_C(0x3333333333333333));
  swap_corners(matrix, 1, UINT64_C(0x5555555555555555));
}
