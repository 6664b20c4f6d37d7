// Reads checkpoints, adds them up, and holds a total against everything else that is known of it.
#ifndef EVIDENCE_EVIDENCE_H
#define EVIDENCE_EVIDENCE_H

#include "run/checkpoint/ledger.h"

// A look writes nothing and gives no total, and nothing in the records stops it.
typedef enum { FOR_A_TOTAL, FOR_A_LOOK } Purpose;

// The summary starts at zero, and has lists to release whether or not this succeeds.
nq_status merge_files(Purpose purpose, const nq_evidence *evidence, const nq_options *options,
                      nq_result *result, nq_summary *summary, nq_error *error);

// Reads the records of one file, whose header matches the plan. It is passed the ledger's context.
// Every audit's checkpoint comes before any count's.
typedef nq_status FileReader(void *context, CheckpointReader *reader, nq_error *error);

// Reads the evidence into the ledger. The first file that is not empty decides the plan, which the
// caller releases. If all are empty, the plan has no parts.
nq_status read_files(Ledger *ledger, const nq_evidence *evidence, Plan *plan, FileReader *read_file,
                     const nq_options *options, nq_error *error);

// nq_published, which no counting code may call by itself.
typedef int LookUp(nq_sequence sequence, int n, nq_reference *reference);

// nq_check_total, for a complete result.
nq_status check_total(const nq_result *result, const nq_options *options, LookUp *look_up,
                      nq_checks *checks, nq_error *error);

#endif
