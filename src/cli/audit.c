// nqueens audit
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/values.h"

#include <inttypes.h>
#include <sys/random.h>
#include <time.h>

// Unless asked to repeat one, each audit looks at other units, which nobody could have foreseen.
static uint64_t fresh_seed(void) {
  uint32_t seed = 0;
  return getrandom(&seed, sizeof seed, 0) == sizeof seed ? seed : (uint64_t)time(NULL);
}

static ExitCode print_report(const Arguments *arguments, const nq_audit_report *report,
                             bool passed) {
  char time[SHORT_TEXT];
  if (format_is(arguments, "json"))
    // clang-format off
    return print_json(json_pack("{sb sI sI sI sI sI sI sf sf}",
        "passed", passed,
        "seed", (json_int_t)arguments->seed,
        "units", (json_int_t)report->units,
        "recorded", (json_int_t)report->recorded,
        "sampled", (json_int_t)report->sampled,
        "recounted", (json_int_t)report->recounted,
        "mismatched", (json_int_t)report->mismatched,
        "fraction", report->fraction,
        "seconds", report->seconds));
  // clang-format on
  printf("seed       %" PRIu64 "\n", arguments->seed);
  printf("recorded   %" PRIu64 " of %" PRIu64 " units\n", report->recorded, report->units);
  printf("recounted  %" PRIu64 " of %" PRIu64 " sampled, about %.3g%% of the work, in %s\n",
         report->recounted, report->sampled, 100 * report->fraction,
         format_duration(report->seconds, time));
  printf("differ     %" PRIu64 "\n", report->mismatched);
  return flush_output();
}

ExitCode run_audit(Arguments *arguments) {
  if (!arguments->seed_given)
    arguments->seed = fresh_seed();
  const nq_evidence evidence = evidence_of(arguments);
  follow_progress(arguments);
  nq_audit_report report = NQ_INIT(nq_audit_report);
  nq_error error;
  const nq_status status = arguments->audit(&evidence, &arguments->options, &report, &error);
  status_line(NULL);
  const bool ran = status == NQ_OK || status == NQ_INCOMPLETE || report.recounted > 0;
  const ExitCode printed = ran ? print_report(arguments, &report, status == NQ_OK) : EXIT_DONE;
  const ExitCode code = report_status(status, &error);
  return printed ? printed : code;
}
