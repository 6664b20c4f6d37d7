// Estimates a board's total and its classes' subtotals, for `estimate` and for the checks.
//
// The figures are the same on every machine and team: each probe has its own seed, they are added
// in order, and whether to stop is asked only after rounds of fixed lengths.
#ifndef EVIDENCE_PROBES_H
#define EVIDENCE_PROBES_H

#include "base/moments.h"
#include "board/constraints.h"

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
