// Adds up the records of checkpoints, each unit once.
#ifndef RUN_CHECKPOINT_LEDGER_H
#define RUN_CHECKPOINT_LEDGER_H

#include "run/checkpoint/reader.h"
#include "run/meter.h"
#include "run/reducer.h"
#include "run/unit_set.h"

// ---- fingerprints.c: the units that have been read, each with 48 bits of a hash of its subtotals.
// It takes 8 to 16 bytes for each of those, however many the plan has.

typedef struct {
  struct Page *pages;
  uint64_t page_count;
} Fingerprints;

typedef enum { SEEN_FIRST, SEEN_ALIKE, SEEN_OTHERWISE, SEEN_NO_MEMORY } Sighting;

bool fingerprints_make(Fingerprints *table, uint64_t units);
void fingerprints_release(Fingerprints *table);

// Keeps the fingerprint if it is the unit's first, and else compares the two.
Sighting fingerprints_meet(Fingerprints *table, uint64_t unit, uint64_t fingerprint);

// Starts to fetch what meeting the unit will need, which is seldom in the cache.
void fingerprints_expect(const Fingerprints *table, uint64_t unit);

// Visits the units in no particular order.
void fingerprints_visit(const Fingerprints *table, void (*visit)(uint64_t unit, void *context),
                        void *context);

// ---- ledger.c

enum { DIGEST_BYTES = 33 };

// What a record says and where it stands, for after its file is closed.
typedef struct {
  uint64_t unit, fingerprint;
  uint128 sum; // of its subtotals
  const char *path;
  uint64_t line;
  char host[HOST_ROOM];
} Witness;

typedef struct { // NOLINT(*.Padding): ordered for the reader, and there is one at a time
  // Set these first. The rest starts at zero.
  nq_evidence evidence; // the hosts to drop, and the files in which to look for a record again
  Portion portion;      // only its units are taken
  bool compares;        // repeats of a unit with the first, which takes memory for each unit read
  bool bears_conflicts; // so that one is only a warning, and the first record stands
  Meter *meter;         // if not NULL, it may stop the reading of a long file
  // Called for each record that is taken, if not NULL. `is_new` is for the first of a unit.
  nq_status (*on_record)(void *context, const Record *record, bool is_new, nq_error *error);
  void *context;

  const Plan *plan;
  const CheckpointReader *reader; // of the present file
  UnitSet done;                   // unless it compares
  Fingerprints fingerprints;      // if it does
  bool *dropped;                  // for each of the drop_hosts: whether it had a record
  Sum sum;
  uint64_t digest[2];                 // sums, so that the order of the records does not matter
  uint64_t records, repeats, orphans; // the last are dropped for want of a host
  // After NQ_MISMATCH: the record that conflicts and, unless it came through a pipe, the earlier.
  Witness conflict[2];
  int conflict_count;
} Ledger;

// A ledger adopts the plan of its first reading, or else this one. False if memory is short.
bool ledger_adopt(Ledger *ledger, const Plan *plan);

// Takes every record of an open reader, which must match the plan. Two records of a unit that
// differ are NQ_MISMATCH, if the ledger compares them.
nq_status ledger_read(Ledger *ledger, const Plan *plan, CheckpointReader *reader, nq_error *error);

// Whether it leaves out a run's records.
bool ledger_drops(Ledger *ledger, const RunLine *run);

// Reads the counts' plain files again, silently, until `visit` returns NQ_CANCELLED.
void ledger_revisit(Ledger *ledger, RecordVisitor *visit, void *context);

// Of the header and the subtotals, in hexadecimal.
void ledger_digest(const Ledger *ledger, char digest[DIGEST_BYTES]);

void ledger_release(Ledger *ledger);

uint128 sum_of_subtotals(const Plan *plan, const Outcome *outcome);
Witness witness_of(const Plan *plan, const Record *record);

// A hash of a unit's subtotals. Two single subtotals below 2^64 never share one.
uint64_t fingerprint_of(const Plan *plan, const Outcome *outcome, uint64_t salt);

#endif
