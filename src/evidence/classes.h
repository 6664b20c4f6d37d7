// The subtotal of each class, where the plan's first engine has classes.
#ifndef EVIDENCE_CLASSES_H
#define EVIDENCE_CLASSES_H

#include "run/pool.h"

typedef struct {
  struct ClassRange *ranges; // of units that are in one class, in order
  size_t count, room;
  struct {
    uint64_t units;
    uint128 subtotal;
    double seconds;
  } by_heavy_queens[NQ_MAX_N + 1];
} Classes;

// Without this, nothing is added up. False if memory is short.
bool classes_start(Classes *classes, const Plan *plan);
void classes_add(Classes *classes, const Outcome *outcome);

// Calls the evidence's on_class.
void classes_report(const Classes *classes, const nq_evidence *evidence);
void classes_release(Classes *classes);

#endif
