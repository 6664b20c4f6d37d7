// Whether the files are being written, how fast, and how far each of their shards has come. Times
// are the calendar's seconds, or minus infinity where they are unknown.
#ifndef EVIDENCE_ACTIVITY_H
#define EVIDENCE_ACTIVITY_H

#include "run/checkpoint/ledger.h"

// The present file.
typedef struct {
  bool held;
  double written;
  size_t runs_seen;      // by its last record
  double latest_seconds; // of the records since the last run line
  double longest_unit;   // of those
} FilePace;

typedef struct {
  FilePace file;
  struct Sitting *sittings; // free them afterwards
  size_t count, room;
  uint64_t running; // files that some process holds
  double cores;     // core-seconds that their counts record each second
  double last_write;
  double longest_wait; // of a running count, for its first unit
  bool lacks_locks;
} Activity;

double start_of(const RunLine *run);
double seconds_since(double then);

// Before the file is read, so that one which is not held is read to its very end.
void activity_begin_file(Activity *activity, const CheckpointReader *reader);
void activity_add_record(Activity *activity, const CheckpointReader *reader, const Record *record);

// Each of these is false if memory is short. The report fills in what the summary says of time,
// of running counts and of shards.
bool activity_end_file(Activity *activity, const CheckpointReader *reader);
bool activity_report(Activity *activity, const Ledger *ledger, nq_summary *summary);

// ---- contributors.c: the units and the time of each host, CPU, kernel and release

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
