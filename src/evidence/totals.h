// The totals that a finished result holds, and the other sequences that follow from them.
#ifndef EVIDENCE_TOTALS_H
#define EVIDENCE_TOTALS_H

#include "base/counts.h"

#include <stdbool.h>

// Finds the term of a sequence such as Q, P or R: the result's own, a part of its formula, or for Q
// what its row implies. False if the result does not tell it.
bool total_within(const nq_result *result, nq_sequence sequence, uint128 *total);

// nq_derive, for structs of today's length.
nq_status derive(const nq_result *from, const nq_options *options, nq_result *result,
                 nq_error *error);

#endif
