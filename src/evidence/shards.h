// How far each shard has come, under each value of K that the files' run lines have.
#ifndef EVIDENCE_SHARDS_H
#define EVIDENCE_SHARDS_H

#include "evidence/pace.h"
#include "run/checkpoint/ledger.h"

typedef struct {
  struct Sighted *runs; // each file's, by shard
  size_t count, room;
} ShardRuns;

// After a count's file has been read. False if memory is short.
bool shard_runs_add(ShardRuns *runs, const CheckpointReader *reader, const FilePace *file);

// Calls the evidence's on_shard and on_missing_shard, and fills in what the summary says of shards.
nq_status shards_report(ShardRuns *runs, const Ledger *ledger, const nq_evidence *evidence,
                        nq_summary *summary, nq_error *error);

#endif
