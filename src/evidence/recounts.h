// What audits' checkpoints hold, set beside the records of the count.
#ifndef EVIDENCE_RECOUNTS_H
#define EVIDENCE_RECOUNTS_H

#include "evidence/contributors.h"
#include "run/checkpoint/ledger.h"

typedef struct {
  struct AuditedUnit *items; // by unit, once the count's records come
  size_t count, room;
  bool sorted;
  AuditTerms *audits; // the shards of one audit have the same terms
  size_t audit_count, audit_room;
  Contributors auditors;
  uint64_t mismatched; // units
} Recounts;

// Takes in an audit's checkpoint, less the hosts that the ledger drops.
nq_status recounts_read(Recounts *recounts, Ledger *ledger, CheckpointReader *reader,
                        nq_error *error);

// Holds a unit's first record against its recounts, and warns of each that differs.
void recounts_compare(Recounts *recounts, const Plan *plan, const Record *record,
                      const nq_options *options);

// Calls the evidence's on_audit, and fills in what the summary says of audits.
nq_status recounts_report(const Recounts *recounts, const Plan *plan, const nq_evidence *evidence,
                          nq_summary *summary, nq_error *error);
void recounts_release(Recounts *recounts);

#endif
