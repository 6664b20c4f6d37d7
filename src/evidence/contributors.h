// Who did the work: an account for each host, CPU, kernel and release that occur together.
#ifndef EVIDENCE_CONTRIBUTORS_H
#define EVIDENCE_CONTRIBUTORS_H

#include "run/checkpoint/reader.h"

typedef struct {
  RunLine first_run;
  uint64_t units;
  double seconds;
} HostAccount;

typedef struct {
  HostAccount **accounts; // in order, and first of all by host
  size_t count, room;
} Contributors;

// Adds a record to its run's account, which lasts until the release. NULL if memory is short.
HostAccount *contributors_credit(Contributors *contributors, const Record *record);

// Calls the evidence's on_host and on_contributor.
void contributors_report(const Contributors *contributors, const nq_evidence *evidence);
void contributors_release(Contributors *contributors);

#endif
