// Audits' recounts, set beside the records of the count.
#ifndef EVIDENCE_RECOUNTS_H
#define EVIDENCE_RECOUNTS_H

#include "run/checkpoint/ledger.h"

typedef struct {
  char host[HOST_ROOM];
  const nq_coverage *counted_in; // the last to have counted it
} Auditor;

typedef struct {
  uint64_t unit, fingerprint;
  uint128 sum;
  uint32_t auditor, audit;
  bool agrees, elsewhere; // with the last record that it met, which another host made
  bool named;             // in a warning, with a record that it refutes
} Recount;

typedef struct {
  Recount *items; // by unit, once they are sorted
  size_t count, room;
  bool sorted;
  AuditTerms *audits; // the shards of one audit have the same terms
  Auditor *auditors;
  size_t audit_count, audit_room, auditor_count, auditor_room;
  Ledger *ledger;      // whose files they were read from
  uint64_t mismatched; // records
} Recounts;

// False if memory is short.
bool recounts_add(Recounts *recounts, const Plan *plan, const AuditTerms *terms, const char *host,
                  const Outcome *outcome);

// Adds all of an audit's checkpoint, less the hosts that the ledger drops.
nq_status recounts_read(Recounts *recounts, Ledger *ledger, CheckpointReader *reader,
                        nq_error *error);

// Sorts them, if there are any, and returns how many units they are of.
uint64_t recounts_sort(Recounts *recounts);

// Holds a record against its unit's recounts, and warns of each that differs.
void recounts_compare(Recounts *recounts, Witness record, const nq_options *options);

// Fills in what the summary says of audits. False if memory is short.
bool recounts_report(const Recounts *recounts, const Plan *plan, nq_summary *summary);
void recounts_release(Recounts *recounts);

#endif
