// The clock of one call: it keeps the caller's time limit, and passes progress on to it.
#ifndef RUN_METER_H
#define RUN_METER_H

#include "nqueens.h"

#include <stdbool.h>

typedef struct {
  const nq_options *options;
  double began, next_report;
} Meter;

// For work of unknown length.
#define UNKNOWN_PROGRESS ((nq_progress){.seconds_left = -1})

// Checks the time limit, and starts the clock.
nq_status meter_start(Meter *meter, const nq_options *options, nq_error *error);
double meter_seconds(const Meter *meter);

// For work that is meant to last so many seconds from the start.
nq_progress progress_by_time(const Meter *meter, double seconds);

// Whether it would pass progress on now, and so whether that is worth working out.
bool meter_is_due(const Meter *meter);

// Passes the progress on, with its seconds, if that is due. NQ_CANCELLED is the caller's word.
nq_status meter_report(Meter *meter, nq_progress progress, nq_error *error);

// The same, but NQ_INCOMPLETE at the time limit.
nq_status meter_watch(Meter *meter, nq_progress progress, nq_error *error);

#endif
