// The trials reach the loops that are seldom taken, and the greatest lengths and values. Excerpts
// of the board's own units reach its highest lines.

#include "engine/checkerboard/known/answers.h"
#include "engine/checkerboard/trials/trials.h"

enum { ALWAYS_TRIED_BELOW = 19 };

static nq_status (*const TRIALS[])(int n, nq_kernel kernel) = {try_joins, try_images, try_products,
                                                               try_sums, try_weighing};

nq_status checkerboard_self_test(int n, nq_kernel kernel) {
  nq_status status = NQ_OK;
  for (size_t i = 0; i < COUNT_OF(TRIALS) && !status; i++)
    status = TRIALS[i](n, kernel);
  for (size_t i = 0; i < KNOWN_ANSWER_COUNT && !status; i++)
    if (!KNOWN_ANSWERS[i].is_long &&
        (KNOWN_ANSWERS[i].plan.kind.n == n || KNOWN_ANSWERS[i].plan.kind.n < ALWAYS_TRIED_BELOW))
      status = known_answer_try(&KNOWN_ANSWERS[i], kernel);
  return status;
}
