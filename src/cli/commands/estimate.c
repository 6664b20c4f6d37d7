// nqueens estimate
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/values.h"

#include <inttypes.h>

// A count in JSON is a string of digits, even when it is only an estimate.
static json_t *rounded_json(double count) {
  return json_sprintf("%.0f", count);
}

static ExitCode print_forecast_json(int n, const nq_forecast *forecast) {
  // clang-format off
  return print_json(json_pack("{si sb so so sf sf sf sI ss ss si sI sI sI si}",
      "n", n,
      "estimate", true,
      "count", rounded_json(forecast->count),
      "count_error", rounded_json(forecast->count_error),
      "seconds", forecast->seconds,
      "seconds_error", forecast->seconds_error,
      "core_hours", forecast->core_hours,
      "memory_bytes", (json_int_t)forecast->memory_bytes,
      "engine", nq_engine_name(forecast->engine),
      "kernel", nq_kernel_name(forecast->kernel),
      "threads", forecast->threads,
      "units", (json_int_t)forecast->units,
      "samples", (json_int_t)forecast->samples,
      "probes", (json_int_t)forecast->probes,
      "unit_version", forecast->unit_version));
  // clang-format on
}

static double percent(double part, double whole) {
  return whole > 0 ? 100 * part / whole : 0;
}

static void print_forecast(int n, const nq_forecast *forecast) {
  char time[SHORT_TEXT], memory[SHORT_TEXT];
  printf("Estimates for n = %d (%s, %s, %" PRIu64 " units); each error is two standard errors\n", n,
         nq_engine_name(forecast->engine), nq_kernel_name(forecast->kernel), forecast->units);
  printf("time        %s +/- %.0f%% on %d thread%s here, from %" PRIu64 " samples\n",
         format_duration(forecast->seconds, time),
         percent(forecast->seconds_error, forecast->seconds), forecast->threads,
         forecast->threads == 1 ? "" : "s", forecast->samples);
  printf("core-hours  %.3g\n", forecast->core_hours);
  printf("memory      at most %s\n", format_bytes(forecast->memory_bytes, memory));
  printf("count       %.4g +/- %.1f%%, from %" PRIu64 " %s\n", forecast->count,
         percent(forecast->count_error, forecast->count),
         forecast->probes ? forecast->probes : forecast->samples,
         forecast->probes ? "probes" : "samples");
}

ExitCode run_estimate(Arguments *arguments) {
  Sizes sizes;
  ExitCode code = read_sizes(arguments, largest_size(arguments->options.sequence), false, &sizes);
  if (code)
    return code;
  follow_progress(arguments);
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
