// Recounts a sample of the recorded units: a session whose units come from the sample.
#ifndef JOBS_AUDIT_AUDIT_H
#define JOBS_AUDIT_AUDIT_H

#include "run/session.h"

// nq_audit, for structs of today's length. The report starts at zero.
nq_status audit_with(const Runner *runner, const nq_evidence *evidence, const nq_options *options,
                     nq_audit_report *report, nq_error *error);

#endif
