#include "run/meter.h"

#include "base/clock.h"
#include "base/error.h"
#include "run/forecast.h"

static const double REPORT_INTERVAL = 0.1;

nq_status meter_start(Meter *meter, const nq_options *options, nq_error *error) {
  *meter = (Meter){.options = options, .began = clock_seconds()};
  meter->work_began = meter->began;
  if (options->time_limit >= 0)
    return NQ_OK;
  return fail(error, NQ_INVALID, "bad time limit %g: it must not be negative", options->time_limit);
}

void meter_begin_work(Meter *meter) {
  meter->work_began = clock_seconds();
}

double meter_work_seconds(const Meter *meter) {
  return clock_seconds() - meter->work_began;
}

static double cost_left(const Meter *meter, const Sum *done) {
  return GREATER(0, meter->cost - meter->cost_before - done->cost);
}

double meter_seconds_left(const Meter *meter, const Sum *done) {
  const Seen seen = {meter_work_seconds(meter), done->cost, meter->least_scale};
  return done->cost > 0 ? forecast_seconds(seen, cost_left(meter, done)) : -1;
}

nq_status meter_watch(void *context, nq_error *error) {
  Meter *meter = context;
  const nq_options *options = meter->options;
  const double seconds = clock_seconds() - meter->began;
  if (options->time_limit > 0 && seconds >= options->time_limit)
    return fail(error, NQ_INCOMPLETE, "the time limit ran out");
  if (!options->on_progress || seconds < meter->next_report)
    return NQ_OK;
  meter->next_report = seconds + REPORT_INTERVAL;
  const Sum done = meter->reducer ? reducer_progress(meter->reducer) : (Sum){0};
  const nq_progress progress = {
      .fraction = meter->cost > 0 ? 1 - cost_left(meter, &done) / meter->cost : 1,
      .seconds = seconds,
      .seconds_left = meter_seconds_left(meter, &done),
      .units_done = meter->units_before + done.units,
      .units = meter->units,
      .rough = forecast_is_rough(done.units, meter->units - meter->units_before - done.units),
  };
  if (options->on_progress(&progress, options->context))
    return fail(error, NQ_CANCELLED, "cancelled");
  return NQ_OK;
}
