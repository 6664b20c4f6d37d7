// A guard against a miscompiled kernel or a faulty CPU, before hours are spent on a count.
#ifndef RUN_SELF_TEST_H
#define RUN_SELF_TEST_H

#include "run/plan.h"

// If the plan is long, tries the tuning's kernel: by the engine's own self-test, which the threads
// share, and on a few small units beside the scalar kernel. A disagreement is NQ_MISMATCH.
nq_status self_test(const Plan *plan, const Tuning *tuning, int threads, nq_error *error);

#endif
