// The trials reach the loops that are seldom taken, and the greatest lengths and values. Excerpts
// of the board's own units reach its highest lines.

#include "engine/checkerboard/trials/trials.h"

static nq_status (*const TRIALS[])(int n, nq_kernel kernel) = {try_joins, try_images, try_products,
                                                               try_sums, try_weighing};

nq_status checkerboard_self_test(int n, nq_kernel kernel, size_t first, size_t every) {
  nq_status status = NQ_OK;
  size_t trial = 0;
  for (size_t i = 0; i < COUNT_OF(TRIALS) && !status; i++)
    if (trial++ % every == first)
      status = TRIALS[i](n, kernel);
  for (size_t i = 0; i < KNOWN_ANSWER_COUNT && !status; i++) {
    const KnownAnswer *known = &KNOWN_ANSWERS[i];
    const bool is_wanted = known->plan.kind.n == n || known->plan.kind.n < ALWAYS_TRIED_BELOW;
    if (is_wanted && !known->is_long && trial++ % every == first)
      status = known_answer_try(known, kernel);
  }
  return status;
}
