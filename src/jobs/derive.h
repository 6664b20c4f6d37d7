// Turns a finished result into another sequence's, and counts the parts that it lacks.
#ifndef JOBS_DERIVE_H
#define JOBS_DERIVE_H

#include "nqueens.h"

// nq_derive, for structs of today's length.
nq_status derive(const nq_result *from, const nq_options *options, nq_result *result,
                 nq_error *error);

#endif
