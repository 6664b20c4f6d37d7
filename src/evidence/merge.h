// Adds up checkpoints, for nq_merge and nq_survey.
#ifndef EVIDENCE_MERGE_H
#define EVIDENCE_MERGE_H

#include "nqueens.h"

// A look writes nothing and gives no total, and nothing in the records stops it.
typedef enum { FOR_A_TOTAL, FOR_A_LOOK } Purpose;

// The summary starts at zero, and has lists to release whether or not this succeeds.
nq_status merge_files(Purpose purpose, const nq_evidence *evidence, const nq_options *options,
                      nq_result *result, nq_summary *summary, nq_error *error);

#endif
