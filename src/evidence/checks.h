// Holds a finished total against everything else that is known of it.
#ifndef EVIDENCE_CHECKS_H
#define EVIDENCE_CHECKS_H

#include "nqueens.h"

typedef struct {
  int (*look_up)(nq_sequence sequence, int n, nq_reference *reference); // as nq_published
  void (*on_verdict)(const nq_verdict *verdict, void *context);         // may be NULL
  void *context;
  const nq_options *options;
  double precision;
} Examiner;

// nq_check_total_to, for a complete result of today's length.
nq_status check_total(const nq_result *result, const Examiner *examiner, nq_error *error);

#endif
