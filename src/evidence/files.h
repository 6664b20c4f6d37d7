// Goes through the files that merge, status and audit are given.
#ifndef EVIDENCE_FILES_H
#define EVIDENCE_FILES_H

#include "run/checkpoint/ledger.h"

// Reads the records of one file, whose header matches the plan. It is passed the ledger's context.
// Every audit's checkpoint comes before any count's.
typedef nq_status FileReader(void *context, CheckpointReader *reader, nq_error *error);

// Reads the evidence into the ledger. The first file that is not empty decides the plan, which the
// caller releases. If all are empty, the plan has no parts.
nq_status read_files(Ledger *ledger, const nq_evidence *evidence, Plan *plan, FileReader *read_file,
                     const nq_options *options, nq_error *error);

#endif
