#include "base/random.h"
#include "nqueens.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static bool any_pair_attacks(const nq_square *queens, size_t count) {
  for (size_t i = 0; i < count; i++) {
    for (size_t j = 0; j < i; j++) {
      const int down = abs(queens[i].row - queens[j].row);
      const int across = abs(queens[i].column - queens[j].column);
      if (!down || !across || down == across)
        return true;
    }
  }
  return false;
}

Test(validity, agrees_with_comparing_every_pair) {
  uint64_t seed = 1;
  int valid = 0, wrong = 0;
  for (int trial = 0; trial < 20000; trial++) {
    const uint64_t n = 1 + random_below(&seed, 12);
    nq_square queens[4];
    const size_t count = random_below(&seed, 5);
    for (size_t i = 0; i < count; i++)
      queens[i] = (nq_square){1 + (int)random_below(&seed, n), 1 + (int)random_below(&seed, n)};
    const nq_position position = {.n = (int)n, .queens = queens, .queen_count = count};
    const bool safe = !any_pair_attacks(queens, count);
    valid += safe;
    wrong += nq_check(&position, 1, NULL) != (safe ? NQ_OK : NQ_NO_SOLUTION);
    wrong += nq_check(&position, 0, NULL) != (safe && count == n ? NQ_OK : NQ_NO_SOLUTION);
  }
  cr_expect_eq(wrong, 0);
  cr_expect(valid > 5000 && valid < 15000);
}

Test(validity, a_queen_may_not_stand_on_a_blocked_square) {
  const nq_square queen = {2, 3}, blocked[] = {{3, 2}, {2, 3}};
  nq_position position = {4, 0, &queen, 1, blocked, 1};
  cr_expect_eq(nq_check(&position, 1, NULL), NQ_OK);
  position.blocked_count = 2;
  nq_error error;
  cr_expect_eq(nq_check(&position, 1, &error), NQ_NO_SOLUTION);
  cr_expect_str_eq(error.message, "the queen at 2,3 stands on a blocked square");
}

Test(validity, a_bad_position_is_refused) {
  const nq_square off = {1, 5};
  const nq_position bad[] = {{.n = -1},
                             {.n = NQ_MAX_CONSTRUCT_N + 1},
                             {.n = 4, .queen_count = 1},
                             {.n = 4, .queens = &off, .queen_count = 1},
                             {.n = 4, .blocked = &off, .blocked_count = 1}};
  for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
    cr_expect_eq(nq_check(&bad[i], 1, NULL), NQ_INVALID, "case %zu", i);
  cr_expect_eq(nq_check(NULL, 0, NULL), NQ_INVALID);
}

Test(validity, the_construction_keeps_to_its_range) {
  cr_expect_eq(nq_construct(1, 1), 1);
  cr_expect_eq(nq_construct(NQ_MAX_CONSTRUCT_N, NQ_MAX_CONSTRUCT_N), NQ_MAX_CONSTRUCT_N - 1);
  const int32_t outside[][2] = {{2, 1}, {3, 1},  {8, 0},
                                {8, 9}, {-4, 1}, {NQ_MAX_CONSTRUCT_N + 1, 1}};
  for (size_t i = 0; i < sizeof outside / sizeof *outside; i++)
    cr_expect_eq(nq_construct(outside[i][0], outside[i][1]), 0, "case %zu", i);
}
