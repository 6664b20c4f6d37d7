// Adds up checkpoints. These are nq_merge and nq_survey, for structs of today's length whose
// results start at zero.
#ifndef EVIDENCE_MERGE_H
#define EVIDENCE_MERGE_H

#include "nqueens.h"

nq_status merge_files(const nq_evidence *evidence, const nq_options *options, nq_result *result,
                      nq_summary *summary, nq_error *error);
nq_status survey_files(const nq_evidence *evidence, const nq_options *options, nq_result *result,
                       nq_summary *summary, nq_error *error);

#endif
