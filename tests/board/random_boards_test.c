// Seeded constrained boards, on which every kernel and every way to list must agree with the
// backtrack engine.
#include "base/bits.h"
#include "nqueens.h"
#include "support/random_solution.h"

#include <criterion/criterion.h>

typedef enum { QUEENS_ANYWHERE, QUEENS_IN_LATE_ROWS, BLOCKED_ONLY, MIRRORED } Style;

enum { FREE_ROWS = 12 }; // that the backtrack engine fills in a moment

// Each square with a chance of `expected` in n.
static uint32_t random_squares(uint64_t *seed, int n, int expected) {
  uint32_t squares = 0;
  for (int column = 0; column < n; column++)
    squares |= (uint32_t)(random_below(seed, (uint64_t)n) < (uint64_t)expected) << column;
  return squares;
}

// It is built round a solution, so that the count is not 0.
static nq_board random_board(uint64_t *seed, int n, Style style) {
  int columns[NQ_MAX_N];
  random_solution(seed, n, columns);
  nq_board board = {0};
  int queens_left = style <= QUEENS_IN_LATE_ROWS ? GREATER(n - FREE_ROWS, 1 + n / 8) : 0;
  for (int row = n - 1; row >= 0; row--) {
    const uint32_t square = 1U << columns[row];
    const bool given = style == QUEENS_IN_LATE_ROWS ||
                       random_below(seed, (uint64_t)row + 1) < (uint64_t)queens_left;
    if (given && queens_left > 0) {
      board.queens[row] = square;
      queens_left--;
    }
    const int open_squares = style == MIRRORED       ? 1 + (n < 20)
                             : style == BLOCKED_ONLY ? 3 + (n < 20)
                                                     : n - 1;
    uint32_t open = square | random_squares(seed, n, open_squares);
    if (style == MIRRORED)
      open |= reverse_bits(open, n);
    board.blocked[row] = low_bits(n) & ~open;
  }
  return board;
}

typedef struct {
  uint64_t count, digest; // the digest depends on the order
  int first[NQ_MAX_N];
} Listed;

static int add_solution(const int *columns, int n, void *context) {
  Listed *listed = context;
  for (int row = 0; row < n; row++) {
    listed->digest = scramble(listed->digest + (uint64_t)columns[row]);
    if (!listed->count)
      listed->first[row] = columns[row];
  }
  listed->count++;
  return 0;
}

static Listed list_with(nq_options options, nq_engine engine) {
  Listed listed = {0};
  options.engine = engine;
  cr_assert_eq(nq_list(&options, add_solution, &listed, NULL), NQ_OK);
  return listed;
}

static void expect_agreement(int n, const nq_board *board) {
  nq_options options = NQ_INIT(nq_options);
  options.n = n;
  options.board = board;
  const Listed wanted = list_with(options, NQ_ENGINE_BACKTRACK);
  cr_expect_gt(wanted.count, 0, "n = %d", n);
  cr_expect_eq(list_with(options, NQ_ENGINE_BITMASK).digest, wanted.digest, "n = %d", n);
  if (n <= FREE_ROWS)
    cr_expect_eq(list_with(options, NQ_ENGINE_PERMUTATION).digest, wanted.digest, "n = %d", n);
  int first[NQ_MAX_N] = {0};
  cr_expect_eq(nq_solve(&options, first, NULL), NQ_OK);
  cr_expect_arr_eq(first, wanted.first, sizeof first, "n = %d", n);
  options.engine = NQ_ENGINE_BITMASK;
  for (options.kernel = NQ_KERNEL_SCALAR; nq_kernel_name(options.kernel); options.kernel++) {
    if (!nq_kernel_available(options.kernel))
      continue;
    nq_result result = NQ_INIT(nq_result);
    options.threads = 1 + n % 3;
    cr_assert_eq(nq_count(&options, &result, NULL), NQ_OK);
    cr_expect_eq(result.values[0].low, wanted.count, "n = %d on %s", n,
                 nq_kernel_name(options.kernel));
  }
}

static void expect_style_agrees(Style style) {
  uint64_t seed = 1850 + (uint64_t)style;
  for (int n = 4; n <= NQ_MAX_N; n++) {
    for (int trial = 0; trial < 3; trial++) {
      const nq_board board = random_board(&seed, n, style);
      expect_agreement(n, &board);
    }
  }
}

Test(random_boards, with_queens_anywhere) {
  expect_style_agrees(QUEENS_ANYWHERE);
}

Test(random_boards, with_queens_in_late_rows) {
  expect_style_agrees(QUEENS_IN_LATE_ROWS);
}

Test(random_boards, with_blocked_squares) {
  expect_style_agrees(BLOCKED_ONLY);
}

Test(random_boards, with_a_mirror) {
  expect_style_agrees(MIRRORED);
}
