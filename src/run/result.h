// From complete totals to what the caller is given.
#ifndef RUN_RESULT_H
#define RUN_RESULT_H

#include "run/sequence.h"

// The sequence whose terms are a goal's totals.
nq_sequence sequence_counting(Goal goal);

// Gives a result whose n and sequence are set its values and its parts, and marks it complete.
nq_status result_finish(nq_result *result, const Counts *totals, nq_error *error);

#endif
