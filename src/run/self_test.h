// A guard against a miscompiled kernel or a faulty CPU, before hours are spent on a count.
#ifndef RUN_SELF_TEST_H
#define RUN_SELF_TEST_H

#include "run/plan.h"

// If the plan is long, counts a few small units on the tuning's vector kernel and on the scalar
// one. A disagreement is NQ_MISMATCH.
nq_status self_test(const Plan *plan, const Tuning *tuning, nq_error *error);

#endif
