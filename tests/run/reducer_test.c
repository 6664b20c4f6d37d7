#include "run/reducer.h"

#include <criterion/criterion.h>

// Seven threads each add 2^64 - 1 a thousand times, and one adds 2^100 as well.
Test(reducer, sums_are_exact_past_64_bits) {
  enum { THREADS = 7 };
  Question question = {.sequence = NQ_SEQUENCE_ALL, .engine = NQ_ENGINE_BITMASK};
  Plan plan;
  Reducer reducer;
  cr_assert_eq(constraints_make(17, NULL, &question.board, NULL), NQ_OK);
  cr_assert_eq(plan_make(&question, &plan, NULL), NQ_OK);
  cr_assert_eq(reducer_make(&reducer, &plan, THREADS, NULL), NQ_OK);
#pragma omp parallel for num_threads(THREADS) default(none) shared(reducer)
  for (int thread = 0; thread < THREADS; thread++)
    for (uint64_t unit = 0; unit < 1000; unit++)
      reducer_add(
          &reducer, thread,
          &(Outcome){.unit = unit, .yield = {.counts = {{UINT64_MAX}}, .nodes = UINT64_MAX}});
  reducer_add(&reducer, 3, &(Outcome){.yield.counts = {{(uint128)1 << 100}}});
  cr_expect_eq(reducer_progress(&reducer).units, 7001);

  Sum sum = {0};
  nq_result result = NQ_INIT(nq_result);
  char digits[NQ_DIGITS];
  reducer_total(&reducer, &sum);
  cr_assert_eq(sum_report(&sum, &plan, true, &result, NULL), NQ_OK);
  cr_expect_str_eq(nq_format(result.values[0], digits), "1267650729355437917463564510376");
  cr_expect_str_eq(nq_format(result.all_nodes, digits), "129127208515966861305000");
  for (int thread = 0; thread < THREADS; thread++)
    cr_expect_eq((uintptr_t)&reducer.shares[thread] % CACHE_LINE, 0);
  reducer_release(&reducer);
  plan_release(&plan);
}
