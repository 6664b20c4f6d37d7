// Holds an audit's recounts against the records. Only a fingerprint is kept of each of those, so
// the files are read again to name the ones that differ.
#ifndef JOBS_AUDIT_VERDICT_H
#define JOBS_AUDIT_VERDICT_H

#include "run/checkpoint/ledger.h"

#include <pthread.h>

typedef struct {
  // Set these first. The rest starts at zero.
  Ledger *ledger;
  const nq_options *options; // for warnings
  pthread_mutex_t lock;

  UnitSet sampled, waiting; // the latter have no recount yet
  uint64_t recounted;
  double recounted_cost;
  struct Mismatch *mismatches;
  size_t mismatch_count, mismatch_room;
} Verdict;

// Any thread may call this. It passes over a unit that is not sampled. False if memory is short.
bool verdict_add(Verdict *verdict, const Outcome *recount);

// Warns of each record that a recount refutes, and returns how many units have one.
uint64_t verdict_name_mismatches(Verdict *verdict);

void verdict_release(Verdict *verdict);

#endif
