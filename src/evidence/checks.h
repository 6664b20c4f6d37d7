// Holds a finished total against everything else that is known of it.
#ifndef EVIDENCE_CHECKS_H
#define EVIDENCE_CHECKS_H

#include "nqueens.h"

// nq_published, which no counting code may call by itself.
typedef int LookUp(nq_sequence sequence, int n, nq_reference *reference);

// nq_check_total, for a complete result.
nq_status check_total(const nq_result *result, const nq_options *options, LookUp *look_up,
                      nq_checks *checks, nq_error *error);

#endif
