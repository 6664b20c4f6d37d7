// Estimates an empty board's total and its classes' subtotals, to a given precision.
//
// The figures are the same on every machine and team. Each block of probes has its own seed, the
// sums are integers, and whether to stop is asked only after fixed numbers of blocks. What follows
// in floating point is correctly rounded, and never adds to a product, so nothing can be fused.
#ifndef EVIDENCE_PROBES_H
#define EVIDENCE_PROBES_H

#include "nqueens.h"

typedef struct {
  double mean, error; // one standard error
} Estimate;

typedef struct {
  uint64_t probes;
  Estimate total, classes[NQ_MAX_N + 1]; // by their heavy queens
} Estimates;

// Probes until ten standard errors are at most the share `precision` of the total. Of `options`,
// threads, time_limit and on_progress apply.
nq_status probe_until(int n, double precision, const nq_options *options, Estimates *estimates,
                      nq_error *error);

#endif
