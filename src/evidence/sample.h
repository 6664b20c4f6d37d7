// Chooses an audit's units while the records go by, in memory that follows the sample's size.
#ifndef EVIDENCE_SAMPLE_H
#define EVIDENCE_SAMPLE_H

#include "run/checkpoint/ledger.h"

// A record that is to be tested, and what its recount gave.
typedef struct {
  Witness witness;
  uint64_t rank;  // in a shuffle of the units; the sample is those that rank first
  double seconds; // that the count took
  bool recounted;
  uint64_t true_fingerprint;
  uint128 true_sum;
} Claim;

typedef struct {
  uint64_t seed, wanted;
  uint64_t last_rank; // a unit that ranks after this cannot be in the sample
  Claim *claims;
  size_t count, room;
} AuditSample;

AuditSample sample_start(uint64_t seed, uint64_t wanted);

// These give false if memory is short. The second makes that one record the whole sample.
bool sample_consider(AuditSample *sample, const Plan *plan, const Record *record);
bool sample_only(AuditSample *sample, const Witness *witness);

// Ends the choosing, and keeps the shard's part of the sample, in the order of the units. That
// order does not depend on the seed, so shards of a sample of everything cover it whatever theirs.
void sample_finish(AuditSample *sample, Shard shard);

// After that. NULL if the unit is not in it.
Claim *sample_find(const AuditSample *sample, uint64_t unit);

#endif
