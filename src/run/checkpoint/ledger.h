// Adds up the records of checkpoints, each unit once.
#ifndef RUN_CHECKPOINT_LEDGER_H
#define RUN_CHECKPOINT_LEDGER_H

#include "run/checkpoint/reader.h"
#include "run/reducer.h"
#include "run/unit_set.h"

typedef struct {
  // Set these first. The rest starts at zero.
  const nq_evidence *evidence; // only its drop_hosts; may be NULL
  Shard shard;                 // only this shard's units are taken
  bool compares;               // repeats of a unit with the first, which takes 8 bytes a unit
  // Called for the first record of each unit, if not NULL.
  nq_status (*on_new)(void *context, const Record *record, nq_error *error);
  void *context;

  const Plan *plan;
  UnitSet done;
  uint64_t *fingerprints;
  Sum sum;
  uint64_t repeats, dropped;
  uint32_t most_shards;
} Ledger;

// Takes every record of an open reader, which must match the plan. Two records of a unit that
// differ are NQ_MISMATCH, if the ledger compares them.
nq_status ledger_read(Ledger *ledger, const Plan *plan, Reader *reader, nq_error *error);

// The same for all the evidence's files. The first one decides the plan, which the caller releases.
nq_status ledger_read_all(Ledger *ledger, Plan *plan, const nq_options *options, nq_error *error);

void ledger_release(Ledger *ledger);

// A hash of a unit's subtotals. Two single subtotals below 2^64 never share one.
uint64_t fingerprint_of(const Plan *plan, const Outcome *outcome, uint64_t salt);

#endif
