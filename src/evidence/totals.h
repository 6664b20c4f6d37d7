// The totals that a finished result holds.
#ifndef EVIDENCE_TOTALS_H
#define EVIDENCE_TOTALS_H

#include "base/counts.h"

#include <stdbool.h>

// Finds the term of a sequence such as Q, P or R: the result's own, a part of its formula, or for Q
// what its row implies. False if the result does not tell it.
bool total_within(const nq_result *result, nq_sequence sequence, uint128 *total);

#endif
