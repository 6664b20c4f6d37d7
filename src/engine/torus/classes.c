#include "engine/torus/classes.h"

#include <stdbool.h>
#include <string.h>

// One for each of the eight ways in which the directions of attack can be permuted.
static const int TURNS[8][2][2] = {{{1, 0}, {0, 1}},  {{1, 0}, {0, -1}},  {{0, 1}, {1, 0}},
                                   {{0, 1}, {-1, 0}}, {{1, 1}, {1, -1}},  {{1, 1}, {-1, 1}},
                                   {{1, -1}, {1, 1}}, {{1, -1}, {-1, -1}}};

static bool is_unit(int factor, int n) {
  return factor == 0 ? n == 1 : is_unit(n % factor, factor);
}

void symmetries_make(Symmetries *symmetries, int n) {
  symmetries->n = n;
  symmetries->count = 0;
  for (int factor = 0; factor < n; factor++) {
    for (size_t turn = 0; turn < COUNT_OF(TURNS) && is_unit(factor, n); turn++) {
      int(*matrix)[2] = symmetries->matrices[symmetries->count++];
      for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++)
          matrix[i][j] = wrapped(factor * TURNS[turn][i][j], n);
    }
  }
}

static nq_square image_of(const Symmetries *symmetries, int which, int row, int column) {
  const int(*matrix)[2] = symmetries->matrices[which];
  return (nq_square){(matrix[0][0] * row + matrix[0][1] * column) % symmetries->n,
                     (matrix[1][0] * row + matrix[1][1] * column) % symmetries->n};
}

// Compares `image`, shifted so that the queen of row `first` stands on (0, 0), with `columns`.
static int compare_shifted(const int *image, int first, const int *columns, int n) {
  int difference = 0;
  for (int row = 1; row < n && !difference; row++)
    difference = wrapped(image[wrapped(first + row, n)] - image[first], n) - columns[row];
  return difference;
}

uint64_t class_weight(const Symmetries *symmetries, const int *columns) {
  const int n = symmetries->n;
  int fixing = 0, image[NQ_MAX_N] = {0};
  for (int which = 0; which < symmetries->count; which++) {
    for (int row = 0; row < n; row++) {
      const nq_square queen = image_of(symmetries, which, row, columns[row]);
      image[queen.row] = queen.column;
    }
    for (int first = 0; first < n; first++) {
      const int order = compare_shifted(image, first, columns, n);
      if (order < 0)
        return 0;
      fixing += order == 0;
    }
  }
  return (uint64_t)(symmetries->count * n * n / GREATER(fixing, 1)); // the identity is among them
}

void weigh_class(const int *columns, void *weighing) {
  Weighing *total = weighing;
  total->sum += class_weight(total->symmetries, columns);
}

void bars_clear(Bars *bars, int n) {
  memset(bars->beside, 0, (size_t)n * sizeof *bars->beside);
  uint32_t *attacked = bars->beside[0][0];
  for (int row = 0; row < n; row++)
    attacked[row] = attacked[row + n] =
        low_bits(n) & (row ? (uint32_t)attacked_in_row(RULE_TORUS, n, 1, row) : ~0U);
}

static void bar_third(Bars *bars, int n, nq_square first, nq_square second, nq_square third) {
  uint32_t *rows =
      bars->beside[wrapped(second.row - first.row, n)][wrapped(second.column - first.column, n)];
  const int row = wrapped(third.row - first.row, n);
  rows[row + n] = rows[row] |= 1U << wrapped(third.column - first.column, n);
}

void bars_add_start(Bars *bars, const Symmetries *symmetries, int second, int third) {
  for (int which = 0; which < symmetries->count; which++) {
    const nq_square queens[3] = {
        {0, 0}, image_of(symmetries, which, 1, second), image_of(symmetries, which, 2, third)};
    for (int i = 0; i < 3; i++)
      for (int step = 1; step <= 2; step++)
        bar_third(bars, symmetries->n, queens[i], queens[(i + step) % 3],
                  queens[(i + 2 * step) % 3]);
  }
}

uint32_t bars_open_in_row(const Bars *bars, int n, const int *columns, int row) {
  uint32_t open = low_bits(n);
  for (int first = 0; first < row; first++) {
    for (int second = first; second < row; second++) {
      const int across = wrapped(columns[second] - columns[first], n);
      open &= ~MOVED_ROUND(bars->beside[second - first][across][row - first], columns[first], n);
    }
  }
  return open;
}
