#include "run/meter.h"

#include "base/clock.h"
#include "base/error.h"

#include <math.h>

static const double REPORT_INTERVAL = 0.1;

nq_status meter_start(Meter *meter, const nq_options *options, nq_error *error) {
  *meter = (Meter){.options = options, .began = clock_seconds()};
  if (options->time_limit >= 0)
    return NQ_OK;
  return fail(error, NQ_INVALID, "bad time limit %g: it must not be negative", options->time_limit);
}

double meter_seconds(const Meter *meter) {
  return clock_seconds() - meter->began;
}

nq_progress progress_by_time(const Meter *meter, double seconds) {
  const double spent = fmin(meter_seconds(meter), seconds);
  return (nq_progress){.fraction = spent / seconds, .seconds_left = seconds - spent};
}

bool meter_is_due(const Meter *meter) {
  return meter->options->on_progress && meter_seconds(meter) >= meter->next_report;
}

nq_status meter_report(Meter *meter, nq_progress progress, nq_error *error) {
  if (!meter_is_due(meter))
    return NQ_OK;
  progress.seconds = meter_seconds(meter);
  meter->next_report = progress.seconds + REPORT_INTERVAL;
  const bool cancels = meter->options->on_progress(&progress, meter->options->context);
  return cancels ? fail(error, NQ_CANCELLED, "cancelled") : NQ_OK;
}

nq_status meter_watch(Meter *meter, nq_progress progress, nq_error *error) {
  const double limit = meter->options->time_limit;
  if (limit > 0 && meter_seconds(meter) >= limit)
    return fail(error, NQ_INCOMPLETE, "the time limit ran out");
  return meter_report(meter, progress, error);
}
