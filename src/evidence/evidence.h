// Reads checkpoints, adds them up, and holds a total against everything else that is known of it.
#ifndef EVIDENCE_EVIDENCE_H
#define EVIDENCE_EVIDENCE_H

#include "base/moments.h"
#include "board/board.h"
#include "run/checkpoint/ledger.h"

// A look writes nothing and gives no total, and nothing in the records stops it.
typedef enum { FOR_A_TOTAL, FOR_A_LOOK } Purpose;

// The summary starts at zero, and has lists to release whether or not this succeeds.
nq_status merge_files(Purpose purpose, const nq_evidence *evidence, const nq_options *options,
                      nq_result *result, nq_summary *summary, nq_error *error);

// Reads the records of one file, whose header matches the plan. It is passed the ledger's context.
// Every audit's checkpoint comes before any count's.
typedef nq_status FileReader(void *context, CheckpointReader *reader, nq_error *error);

// Reads the evidence into the ledger. The first file that is not empty decides the plan, which the
// caller releases. If all are empty, the plan has no parts.
nq_status read_files(Ledger *ledger, const nq_evidence *evidence, Plan *plan, FileReader *read_file,
                     const nq_options *options, nq_error *error);

// nq_published, which no counting code may call by itself.
typedef int LookUp(nq_sequence sequence, int n, nq_reference *reference);

// nq_check_total, for a complete result.
nq_status check_total(const nq_result *result, const nq_options *options, LookUp *look_up,
                      nq_checks *checks, nq_error *error);

// ---- probes.c: estimates a board's total and its classes' subtotals, for `estimate` and for the
// checks.
//
// The figures are the same on every machine and team: each probe has its own seed, they are added
// in order, and whether to stop is asked only after rounds of fixed lengths.

typedef struct {
  Moments total, classes[NQ_MAX_N + 1]; // by their heavy queens
  bool is_exact;                        // the tree is so small that each probe searches all of it
} Probes;

// Adds a round, of about an eighth of the probes so far, and at most a quarter of a CPU second.
nq_status probe_more(const Constraints *board, int threads, Probes *probes, nq_error *error);

// The share of its mean by which a true count may miss one of the probes' figures.
double tolerance_of(const Probes *probes, const Moments *figure);

// Whether enough probes have reached a solution, and evenly enough, for that to be trusted.
bool can_judge(const Probes *probes, const Moments *figure);

// Probes until ten standard errors are at most the share `precision` of the total. It gives up
// after about `most` probes, or once it is plain that they cannot judge the total.
nq_status probe_until(const Constraints *board, double precision, double most,
                      const nq_options *options, Probes *probes, nq_error *error);

#endif
