// Tells the caller how far a run has come, and stops it on a cancel or at its time limit.
#ifndef RUN_METER_H
#define RUN_METER_H

#include "run/reducer.h"

typedef struct {
  const nq_options *options;
  const Reducer *reducer;   // of what this run has finished; NULL if it has no units
  double began, work_began; // the second comes after planning and reading
  // The work to report on, and how much of it was done before this run.
  uint64_t units, units_before;
  double cost, cost_before;
  double least_scale; // of the forecast
  double next_report;
} Meter;

// Checks the time limit, and starts the clock.
nq_status meter_start(Meter *meter, const nq_options *options, nq_error *error);

// Leaves the time so far out of the pace.
void meter_begin_work(Meter *meter);
double meter_work_seconds(const Meter *meter);

// At the pace of what this run has `done`. Negative if that is nothing yet.
double meter_seconds_left(const Meter *meter, const Sum *done);

// A Watch's check.
nq_status meter_watch(void *context, nq_error *error);

#endif
