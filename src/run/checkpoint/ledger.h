// Adds up the records of checkpoints, each unit once.
#ifndef RUN_CHECKPOINT_LEDGER_H
#define RUN_CHECKPOINT_LEDGER_H

#include "run/checkpoint/reader.h"
#include "run/meter.h"
#include "run/unit_set.h"

// What a record says and where it stands, for after its file is closed.
typedef struct {
  uint64_t unit, fingerprint;
  uint128 sum; // of its subtotals
  const char *path;
  uint64_t line;
  char host[sizeof((RunLine){0}.host)];
} Witness;

typedef struct {
  // Set these first. The rest starts at zero.
  const nq_evidence *evidence; // only its files and drop_hosts
  Shard shard;                 // only this shard's units are taken
  bool compares;               // repeats of a unit with the first, which takes 8 bytes a unit
  Meter *meter;                // if not NULL, it may stop the reading of a long file
  // Called for the first record of each unit, if not NULL.
  nq_status (*on_new)(void *context, const Record *record, nq_error *error);
  void *context;

  const Plan *plan;
  UnitSet done;
  uint64_t *fingerprints;
  bool *dropped; // for each of the drop_hosts: whether it had a record
  Sum sum;
  uint64_t records, repeats, orphans; // the last are dropped for want of a host
  uint32_t most_shards;
  // After NQ_MISMATCH: the record that conflicts and, unless it came through a pipe, the earlier.
  Witness conflict[2];
  int conflict_count;
} Ledger;

// Takes every record of an open reader, which must match the plan. Two records of a unit that
// differ are NQ_MISMATCH, if the ledger compares them.
nq_status ledger_read(Ledger *ledger, const Plan *plan, Reader *reader, nq_error *error);

// The same for all the evidence's files. The first one decides the plan, which the caller releases.
nq_status ledger_read_all(Ledger *ledger, Plan *plan, const nq_options *options, nq_error *error);

void ledger_release(Ledger *ledger);

uint128 sum_of_subtotals(const Plan *plan, const Outcome *outcome);
Witness witness_of(const Plan *plan, const Record *record);

// A hash of a unit's subtotals. Two single subtotals below 2^64 never share one.
uint64_t fingerprint_of(const Plan *plan, const Outcome *outcome, uint64_t salt);

#endif
