#include "base/random.h"
#include "nqueens.h"
#include "support/random_solution.h"

#include <criterion/criterion.h>

static bool solves(int n, const nq_board *puzzle, const int *columns) {
  for (int row = 0; row < n; row++) {
    const uint64_t square = UINT64_C(1) << (columns[row] - 1);
    if (columns[row] > n || square & puzzle->blocked[row] || puzzle->queens[row] & ~square)
      return false;
    for (int above = 0; above < row; above++)
      if (columns[above] == columns[row] || abs(columns[above] - columns[row]) == row - above)
        return false;
  }
  return true;
}

// It leaves about `tenths` / 10 squares a row open.
static nq_board random_puzzle(uint64_t *seed, int n, int tenths) {
  nq_board puzzle = {0};
  for (int square = 0; square < n * n; square++)
    if (random_below(seed, 10 * (uint64_t)n) >= (uint64_t)tenths)
      puzzle.blocked[square / n] |= UINT64_C(1) << square % n;
  return puzzle;
}

// The boards are near the density at which half have a solution.
Test(solve_any, agrees_with_the_counting_engines) {
  uint64_t seed = 80;
  int verdicts[2] = {0};
  for (int trial = 0; trial < 500; trial++) {
    const int n = trial % 21;
    nq_board puzzle = random_puzzle(&seed, n, 38 + n);
    if (n > 3 && trial % 4 == 0)
      puzzle.queens[n / 2] = ~puzzle.blocked[n / 2] & UINT64_C(1) << trial % n;
    int columns[NQ_MAX_PUZZLE_N];
    const nq_status status = nq_solve_any(&(nq_options){.n = n, .board = &puzzle}, columns, NULL);
    cr_assert(status == NQ_NO_SOLUTION || (status == NQ_OK && solves(n, &puzzle, columns)));
    verdicts[status == NQ_OK]++;
    const nq_engine engines[] = {NQ_ENGINE_BITMASK, NQ_ENGINE_BACKTRACK};
    for (int i = 0; i < (n <= 16 ? 2 : 1); i++) {
      const nq_options options = {.n = n, .board = &puzzle, .engine = engines[i], .threads = 1};
      nq_result result = NQ_INIT(nq_result);
      cr_assert_eq(nq_count(&options, &result, NULL), NQ_OK);
      cr_assert_eq(result.values[0].low > 0, status == NQ_OK, "trial %d", trial);
    }
  }
  cr_expect(verdicts[0] > 100 && verdicts[1] > 100, "%d and %d", verdicts[0], verdicts[1]);
}

Test(solve_any, finds_a_solution_that_was_planted_in_a_wide_board) {
  uint64_t seed = 79;
  for (int n = NQ_MAX_N; n <= NQ_MAX_PUZZLE_N; n++) {
    int columns[NQ_MAX_PUZZLE_N];
    random_solution(&seed, n, columns);
    nq_board puzzle = random_puzzle(&seed, n, n % 2 ? 45 : 10 * n);
    for (int row = 0; row < n; row++) {
      puzzle.blocked[row] &= ~(UINT64_C(1) << columns[row]);
      puzzle.queens[row] = (uint64_t)(row % 3 == 0) << columns[row];
    }
    cr_assert_eq(nq_solve_any(&(nq_options){.n = n, .board = &puzzle}, columns, NULL), NQ_OK,
                 "n = %d", n);
    cr_expect(solves(n, &puzzle, columns), "n = %d", n);
  }
}

static int cancel(const nq_progress *progress, void *context) {
  (void)context;
  return progress->fraction == 0;
}

static int go_on(const int *columns, int n, void *context) {
  (void)columns, (void)n, (void)context;
  return 0;
}

// Nearly every queen must stand on one colour, which has barely enough diagonals. Neither a
// solution nor a proof that there is none comes for a long time.
Test(solve_any, every_search_can_be_stopped, .timeout = 60) {
  nq_board puzzle = {0};
  for (int row = 0; row < NQ_MAX_N; row++)
    puzzle.blocked[row] = row % 2 ? 0x55555555 : 0xaaaaaaaa;
  for (int row = 0; row < NQ_MAX_N; row += 16) // so that the diagonals are not plainly too few
    puzzle.blocked[row] = 0;
  int columns[NQ_MAX_PUZZLE_N];
  for (int cancels = 0; cancels <= 1; cancels++) {
    nq_options options = {.n = NQ_MAX_N, .board = &puzzle};
    options.time_limit = cancels ? 0 : 0.001;
    options.on_progress = cancels ? cancel : NULL;
    const nq_status wanted = cancels ? NQ_CANCELLED : NQ_INCOMPLETE;
    cr_expect_eq(nq_solve_any(&options, columns, NULL), wanted);
    cr_expect_eq(nq_solve(&options, columns, NULL), wanted);
    const nq_engine engines[] = {NQ_ENGINE_BITMASK, NQ_ENGINE_BACKTRACK, NQ_ENGINE_PERMUTATION};
    for (int i = 0; i < 3; i++) {
      options.engine = engines[i];
      cr_expect_eq(nq_list(&options, go_on, NULL, NULL), wanted);
    }
  }
}

Test(solve_any, refuses_a_bad_puzzle) {
  int columns[NQ_MAX_PUZZLE_N];
  cr_expect_eq(nq_solve_any(NULL, columns, NULL), NQ_INVALID);
  cr_expect_eq(nq_solve_any(&(nq_options){.n = 65}, columns, NULL), NQ_INVALID);
  cr_expect_eq(nq_solve_any(&(nq_options){.n = 63, .board = &(nq_board){.blocked = {UINT64_MAX}}},
                            columns, NULL),
               NQ_INVALID);
}
