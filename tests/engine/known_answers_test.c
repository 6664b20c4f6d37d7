// Large boards, by parts of their units.
#include "engine/checkerboard/trials/trials.h"
#include "support/kernel_checks.h"

#include <criterion/criterion.h>

Test(known_answers, every_kernel_gives_those_up_to_28) {
  FOR_EACH_KERNEL(kernel) {
    cr_expect(known_answers_hold(kernel, 0, 28));
  }
}

Test(known_answers, every_kernel_gives_those_from_29) {
  FOR_EACH_KERNEL(kernel) {
    cr_expect(known_answers_hold(kernel, 29, NQ_MAX_N));
  }
}

Test(known_answers, the_widest_kernel_gives_the_long_ones) {
  nq_kernel kernel = NQ_KERNEL_SCALAR;
  cr_assert_eq(choose_kernel(NQ_KERNEL_AUTO, &kernel, NULL), NQ_OK);
  int tried = 0;
  for (const KnownAnswer *known = KNOWN_ANSWERS; known < KNOWN_ANSWERS + KNOWN_ANSWER_COUNT;
       known++) {
    tried += known->is_long;
    cr_expect(!known->is_long || known_answer_try(known, kernel) == NQ_OK, "line %d", known->line);
  }
  cr_expect_gt(tried, 0);
}

Test(known_answers, a_wrong_one_is_noticed) {
  KnownAnswer known = KNOWN_ANSWERS[0];
  known.subtotal++;
  cr_expect_eq(known_answer_try(&known, NQ_KERNEL_SCALAR), NQ_MISMATCH);
}

static bool has_answer(int version, int n, int heavy, bool by_rings) {
  for (const KnownAnswer *known = KNOWN_ANSWERS; known < KNOWN_ANSWERS + KNOWN_ANSWER_COUNT;
       known++)
    if (known->plan.version == version && known->plan.kind.n == n &&
        known->plan.kind.heavy == heavy && known->plan.by_rings == by_rings && known->subtotal > 0)
      return true;
  return false;
}

// The heaviest class that the variance allows may have no solutions.
Test(known_answers, they_cover_the_classes_of_every_large_board_in_every_version) {
  for (int n = 23; n <= NQ_MAX_N; n++) {
    int lightest = 0;
    for (int heavy = 0; heavy <= n; heavy++) {
      ClassPlan plan = {0};
      if (!class_make(n, heavy, &plan.kind))
        continue;
      ClassPlan newer = plan;
      class_plan_make(&plan, 2);
      class_plan_make(&newer, 3);
      lightest = lightest ? lightest : heavy;
      Class next;
      cr_expect(
          (has_answer(2, n, heavy, plan.by_rings) && has_answer(2, n, heavy, newer.by_rings)) ||
              !class_make(n, heavy + 2 - n % 2, &next),
          "n = %d, %d heavy queens", n, heavy);
    }
    cr_expect(has_answer(1, n, lightest, false), "n = %d in version 1", n);
  }
}
