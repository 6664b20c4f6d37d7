#ifndef JOBS_ESTIMATE_H
#define JOBS_ESTIMATE_H

#include "nqueens.h"

// nq_estimate, for structs of today's length. The forecast starts at zero.
nq_status estimate(const nq_options *options, nq_forecast *forecast, nq_error *error);

#endif
