// Goes through the files that merge, status and audit are given.
#ifndef EVIDENCE_FILES_H
#define EVIDENCE_FILES_H

#include "run/checkpoint/ledger.h"

// Either may be NULL, and is passed the ledger's context.
typedef struct {
  // Reads an audit's checkpoint. All of those come before any count's.
  nq_status (*read_audit)(void *context, CheckpointReader *reader, nq_error *error);
  // Takes the place of ledger_read for a count's checkpoint.
  nq_status (*read_count)(void *context, CheckpointReader *reader, nq_error *error);
} FileReaders;

// Reads the evidence into the ledger. The first file that is not empty decides the plan, which the
// caller releases. If all are empty, the plan has no parts.
nq_status read_files(Ledger *ledger, const nq_evidence *evidence, Plan *plan, FileReaders readers,
                     const nq_options *options, nq_error *error);

#endif
