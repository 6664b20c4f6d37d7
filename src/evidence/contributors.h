// Who did the work: the units and the time of each host, CPU, kernel and release.
#ifndef EVIDENCE_CONTRIBUTORS_H
#define EVIDENCE_CONTRIBUTORS_H

#include "run/checkpoint/reader.h"

// Of one run line.
typedef struct {
  nq_contributor work;
  size_t runs_at_last_record; // how many run lines its file had by then
  uint32_t copied_as;         // for the caller: its id in a file that is being written
} Account;

typedef struct {
  Account *accounts; // free them afterwards
  size_t count, room;
  size_t first; // of the present file's, which go by a record's run_place
} Contributors;

// Adds the reader's latest record to its run's account, which lasts until the next record. NULL if
// memory is short.
Account *contributors_credit(Contributors *contributors, const CheckpointReader *reader,
                             const Record *record);

// After a file's last record. Records have no dates, so a host is heard from when its run starts,
// or if no other run starts after its last record, when the file was `written`.
void contributors_end_file(Contributors *contributors, const CheckpointReader *reader,
                           double written);

// Lists the summary's contributors and hosts. False if memory is short.
bool contributors_report(Contributors *contributors, nq_summary *summary);

#endif
