#include "board/board.h"

#include "base/bits.h"

bool is_own_image(const Constraints *board, int symmetry) {
  const int n = board->n;
  for (int row = 0; row < n; row++) {
    const uint32_t source = board->allowed[symmetry & FLIP_ROWS ? n - 1 - row : row];
    if (board->allowed[row] != (symmetry & FLIP_COLUMNS ? reverse_bits(source, n) : source))
      return false;
  }
  return true;
}

static bool image_is_less(const int *columns, const int *rows, int n, int symmetry) {
  const int *source = symmetry & TRANSPOSE ? rows : columns;
  for (int row = 0; row < n; row++) {
    const int column = source[symmetry & FLIP_ROWS ? n - 1 - row : row];
    const int image = symmetry & FLIP_COLUMNS ? n + 1 - column : column;
    if (image != columns[row])
      return image < columns[row];
  }
  return false;
}

bool is_least_of_class(const int *columns, int n) {
  int rows[NQ_MAX_N] = {0};
  for (int row = 0; row < n; row++)
    rows[columns[row] - 1] = row + 1;
  for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++)
    if (image_is_less(columns, rows, n, symmetry))
      return false;
  return true;
}
