// nqueens estimate
#include "cli/output.h"
#include "cli/values.h"

#include <inttypes.h>
#include <math.h>

// A count in JSON is a string of digits, even when it is only an estimate.
static json_t *rounded_json(double count) {
  return isnan(count) ? json_null() : json_sprintf("%.0f", count);
}

static ExitCode print_forecast_json(int n, const nq_forecast *forecast) {
  return print_json(OBJECT({"n", json_integer(n)}, {"estimate", json_boolean(true)},
                           {"count", rounded_json(forecast->count)},
                           {"count_error", rounded_json(ceil(forecast->count_error))},
                           FIELD(forecast, seconds), FIELD(forecast, seconds_error),
                           FIELD(forecast, core_hours), FIELD(forecast, memory_bytes),
                           NAME(forecast, engine), NAME(forecast, kernel), FIELD(forecast, threads),
                           FIELD(forecast, units), FIELD(forecast, samples),
                           FIELD(forecast, probes), FIELD(forecast, unit_version)));
}

// Rounded up to a tenth, so that only an exact figure shows no error.
static double percent(double error, double figure) {
  return figure > 0 ? ceil(1000 * error / figure) / 10 : 0;
}

static void print_time(const nq_forecast *forecast) {
  if (isnan(forecast->seconds)) {
    printf("time        unknown: %" PRIu64 " samples cannot tell; try a longer --time-limit\n",
           forecast->samples);
    return;
  }
  printf("time        %s +/- %.0f%% on %d thread%s here, from %" PRIu64 " samples\n",
         in_time(forecast->seconds).text, percent(forecast->seconds_error, forecast->seconds),
         forecast->threads, forecast->threads == 1 ? "" : "s", forecast->samples);
  printf("core-hours  %.3g\n", forecast->core_hours);
}

static void print_count(const nq_forecast *forecast) {
  const uint64_t tries = forecast->probes ? forecast->probes : forecast->samples;
  const char *kind = forecast->probes ? "probes" : "samples";
  if (isnan(forecast->count))
    printf("count       unknown: too few of %" PRIu64 " %s reached a solution\n", tries, kind);
  else
    printf("count       %.4g +/- %.1f%%, from %" PRIu64 " %s\n", forecast->count,
           percent(forecast->count_error, forecast->count), tries, kind);
}

static void print_forecast(int n, const nq_forecast *forecast) {
  printf("Estimates for n = %d (%s, %s, %" PRIu64 " units); each error is two standard errors or "
         "more\n",
         n, nq_engine_name(forecast->engine), nq_kernel_name(forecast->kernel), forecast->units);
  print_time(forecast);
  printf("memory      at most %s\n", in_bytes(forecast->memory_bytes).text);
  print_count(forecast);
}

ExitCode run_estimate(Arguments *arguments) {
  Sizes sizes;
  ExitCode code = read_sizes(arguments, largest_size(arguments->options.sequence), false, &sizes);
  if (code)
    return code;
  follow_progress(arguments, AS_USUAL);
  nq_forecast forecast = NQ_INIT(nq_forecast);
  nq_error error;
  code = report_status(nq_estimate(&arguments->options, &forecast, &error), &error);
  status_line(NULL);
  if (code)
    return code;
  if (format_is(arguments, "json"))
    return print_forecast_json(sizes.first, &forecast);
  print_forecast(sizes.first, &forecast);
  return EXIT_DONE;
}
