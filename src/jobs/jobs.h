// The jobs behind the functions of nqueens.h, which describes them. Their pointers are not NULL,
// and their totals are not yet checked.
#ifndef JOBS_JOBS_H
#define JOBS_JOBS_H

#include "run/session.h"

nq_status count_with(const Runner *runner, const nq_options *options, nq_result *result,
                     nq_error *error);
nq_status derive(nq_result from, const nq_options *options, nq_result *result, nq_error *error);
nq_status audit_with(const Runner *runner, const nq_evidence *evidence, const nq_options *options,
                     nq_audit_report *report, nq_error *error);
nq_status burn_in(const nq_options *options, nq_cpu_report *cpus, nq_burn_report *report,
                  nq_error *error);
nq_status estimate(const nq_options *options, nq_forecast *forecast, nq_error *error);

#endif
