// Turns a matrix of bits on its side.
#include "engine/checkerboard/dense/matrix.h"
#include "simd/simd.h"

ALWAYS_INLINE void swap_corners(BitMatrix matrix, int span, uint64_t mask) {
  for (int row = 0; row < 64; row = (row + span + 1) & ~span) {
    Block upper = block_load(matrix[row]), lower = block_load(matrix[row + span]);
    FOR_EACH_PART(part) {
      bits_swap_corners(&upper.part[part], &lower.part[part], span, (Bits){0} + mask);
    }
    block_store(matrix[row], upper);
    block_store(matrix[row + span], lower);
  }
}

// Eight 64 by 64 transposes side by side, each swapping ever smaller corners.
static void transpose(BitMatrix matrix) {
  swap_corners(matrix, 32, UINT64_C(0x00000000ffffffff));
  swap_corners(matrix, 16, UINT64_C(0x0000ffff0000ffff));
  swap_corners(matrix, 8, UINT64_C(0x00ff00ff00ff00ff));
  swap_corners(matrix, 4, UINT64_C(0x0f0f0f0f0f0f0f0f));
  swap_corners(matrix, 2, UINT64_C(0x3333333333333333));
  swap_corners(matrix, 1, UINT64_C(0x5555555555555555));
}

const MatrixKernel SIMD_NAME(matrix_kernel) = {transpose};
