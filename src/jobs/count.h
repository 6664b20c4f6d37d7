// The pipeline, end to end: a session whose units come from the dealer.
#ifndef JOBS_COUNT_H
#define JOBS_COUNT_H

#include "run/session.h"

// nq_count, for structs of today's length. The result starts at zero.
nq_status count_with(const Runner *runner, const nq_options *options, nq_result *result,
                     nq_error *error);

#endif
