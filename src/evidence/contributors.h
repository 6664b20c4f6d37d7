// Who did the work: an account for each host, CPU, kernel and release that occur together.
#ifndef EVIDENCE_CONTRIBUTORS_H
#define EVIDENCE_CONTRIBUTORS_H

#include "run/checkpoint/reader.h"

typedef struct {
  RunLine first_run;
  uint64_t units;
  double seconds;
  double last_heard; // in the calendar's seconds; minus infinity if unknown
} HostAccount;

// What is known of one of the present file's run lines.
typedef struct {
  HostAccount *account;
  size_t runs_at_last_record; // how many run lines the file had by then
  uint32_t copied_as;         // for the caller: its id in a file that is being written
} RunNote;

typedef struct {
  HostAccount **accounts; // in order, and first of all by host
  size_t count, room;
  RunNote *notes; // by a record's run_place
  size_t note_count, note_room;
} Contributors;

// Adds the reader's latest record to its run's account, which lasts until the release. The note
// lasts until the next record. NULL if memory is short.
RunNote *contributors_credit(Contributors *contributors, const CheckpointReader *reader,
                             const Record *record);

// After a file's last record. Records have no dates, so a host is heard from when its run starts,
// or if no other run starts after its last record, when the file was `written`.
void contributors_end_file(Contributors *contributors, const CheckpointReader *reader,
                           double written);

// Calls the evidence's on_host and on_contributor.
void contributors_report(const Contributors *contributors, const nq_evidence *evidence);
void contributors_release(Contributors *contributors);

#endif
