// 512 placements turned on their side: for each diagonal, a bit for each placement that holds it.
#ifndef ENGINE_CHECKERBOARD_DENSE_MATRIX_H
#define ENGINE_CHECKERBOARD_DENSE_MATRIX_H

#include "simd/choice.h"

#include <stddef.h>
#include <stdint.h>

enum {
  SLICE_LANES = 512,
  BLOCK_WORDS = SLICE_LANES / 64,
  BUNDLE_LANES = 4, // half a byte
  SLICE_BUNDLES = SLICE_LANES / BUNDLE_LANES,
  LANE_IN_USE = 63 // a bit that no diagonal takes
};

// Word w of entry d is for lanes 64 w to 64 w + 63. A matrix must be aligned to 64 bytes.
typedef uint64_t BitMatrix[64][BLOCK_WORDS];

// Puts a lane's diagonals in a zeroed matrix, which matrix_transpose then turns on its side.
static inline void matrix_set_lane(BitMatrix matrix, size_t lane, uint64_t diagonals) {
  matrix[lane % 64][lane / 64] = diagonals | UINT64_C(1) << LANE_IN_USE;
}

typedef struct {
  void (*transpose)(BitMatrix matrix);
} MatrixKernel;

SIMD_DECLARE(MatrixKernel, matrix_kernel);

static inline void matrix_transpose(BitMatrix matrix, nq_kernel kernel) {
  SIMD_PICK(matrix_kernel, kernel)->transpose(matrix);
}

#endif
