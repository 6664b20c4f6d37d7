// nqueens audit
#include "cli/output.h"
#include "cli/values.h"

#include <inttypes.h>
#include <sys/random.h>
#include <time.h>

// Unless asked to repeat one, each audit looks at other units, which nobody could have foreseen.
static uint64_t fresh_seed(void) {
  uint32_t seed = 0;
  return getrandom(&seed, sizeof seed, 0) == sizeof seed ? seed : (uint64_t)time(NULL);
}

static json_t *report_json(const Arguments *arguments, const nq_audit_report *report, bool passed) {
  const nq_evidence *evidence = &arguments->evidence;
  const nq_options *options = &arguments->options;
  json_t *object =
      OBJECT({"passed", json_boolean(passed)}, FIELD(report, seed), FIELD(report, units),
             FIELD(report, recorded), FIELD(report, sampled), FIELD(report, recounted),
             FIELD(report, mismatched), FIELD(report, fraction), FIELD(report, seconds),
             FIELD(report, n), NAME(report, sequence), FIELD(report, digest),
             {"method", json_string(nq_audit_method_name(evidence->method))}, FIELD(report, host),
             {"version", json_string(nq_version())});
  if (evidence->host)
    extended(object, json_pack("{so}", "of_host", json_text(evidence->host)));
  if (options->shards)
    extended(object, OBJECT(FIELD(options, shard), FIELD(options, shards)));
  return object;
}

static ExitCode print_report(const nq_audit_report *report) {
  printf("seed       %" PRIu64 "\n", report->seed);
  printf("recorded   %" PRIu64 " of %" PRIu64 " units\n", report->recorded, report->units);
  printf("recounted  %" PRIu64 " of %" PRIu64 " sampled, about %.3g%% of the work, in %s\n",
         report->recounted, report->sampled, 100 * report->fraction, in_time(report->seconds).text);
  printf("differ     %" PRIu64 "\n", report->mismatched);
  return flush_output();
}

ExitCode run_audit(Arguments *arguments) {
  nq_evidence evidence = evidence_of(arguments);
  if (evidence.any_seed)
    evidence.seed = fresh_seed();
  follow_progress(arguments, WITH_FORECASTS);
  nq_audit_report report = NQ_INIT(nq_audit_report);
  nq_error error;
  const nq_status status = arguments->audit(&evidence, &arguments->options, &report, &error);
  status_line(NULL);
  ExitCode printed = EXIT_DONE;
  if (status == NQ_OK || status == NQ_INCOMPLETE || report.recounted > 0)
    printed = format_is(arguments, "json") ? print_json(report_json(arguments, &report, !status))
                                           : print_report(&report);
  const ExitCode code = report_status(status, &error);
  if (code == EXIT_INCOMPLETE && report.recounted < report.sampled)
    note("%s", arguments->options.checkpoint ? "the same command resumes the audit"
                                             : "--checkpoint would keep the audit's work");
  return printed ? printed : code;
}
