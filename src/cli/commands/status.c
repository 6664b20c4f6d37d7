// nqueens status
#include "cli/findings.h"
#include "cli/safe_text.h"

#include <inttypes.h>

static bool is_finished(const Findings *findings) {
  return findings_have_question(findings) && findings->result.units_done == findings->result.units;
}

// Of the time, or of the units if none took a measurable time.
static double share_of(const json_t *host, const Findings *findings) {
  const double seconds = findings->summary.core_seconds;
  return seconds > 0 ? real_in(host, "core_seconds") / seconds
                     : real_in(host, "units") / (double)findings->result.units_done;
}

static json_t *status_json(const Findings *findings) {
  const nq_result *result = &findings->result;
  const nq_summary *summary = &findings->summary;
  json_t *hosts = json_array(), *host = NULL;
  size_t at = 0;
  json_array_foreach(findings->hosts, at, host) {
    hosts = appended(
        hosts, extended(json_incref(host), json_pack("{sf}", "share", share_of(host, findings))));
  }
  // clang-format off
  json_t *question = !findings_have_question(findings) ? json_object() : json_pack("{si ss sb ss si}",
      "n", result->n,
      "sequence", nq_sequence_name(result->sequence),
      "constrained", result->constrained,
      "engine", nq_engine_name(result->engine),
      "unit_version", result->unit_version);
  json_t *state = json_pack("{sI sI sf sb sb sO sf sf sf so sf so}",
      "units", (json_int_t)result->units,
      "units_done", (json_int_t)result->units_done,
      "fraction", result->fraction,
      "complete", is_finished(findings),
      "running", summary->running > 0,
      "running_files", findings->running,
      "core_seconds", summary->core_seconds,
      "core_seconds_left", summary->core_seconds_left,
      "cores", summary->cores,
      "seconds_left", summary->seconds_left < 0 ? json_null() : json_real(summary->seconds_left),
      "idle_seconds", summary->idle_seconds,
      "hosts", hosts);
  // clang-format on
  return extended(extended(question, state), audits_json(findings));
}

static void print_pace(const Findings *findings) {
  const nq_summary *summary = &findings->summary;
  char time[SHORT_TEXT];
  if (summary->running > 0)
    printf("state      running in %" PRIu64 " file%s", summary->running,
           summary->running == 1 ? "" : "s");
  else
    printf("state      %s", is_finished(findings) ? "finished" : "not running");
  printf("; last written %s ago\n", format_duration(summary->idle_seconds, time));
  if (summary->cores > 0)
    printf("rate       %.1f core-hours an hour\n", summary->cores);
  printf("spent      %.3g core-hours\n", summary->core_seconds / 3600);
  if (is_finished(findings))
    return;
  printf("left       %s %.3g core-hours", summary->core_seconds > 0 ? "about" : "at a guess",
         summary->core_seconds_left / 3600);
  if (summary->seconds_left >= 0)
    printf(", or %s at this rate", format_duration(summary->seconds_left, time));
  putchar('\n');
}

static void print_status(const Findings *findings) {
  const nq_result *result = &findings->result;
  if (!findings_have_question(findings)) {
    printf("state      not started\n");
    return;
  }
  printf("question   %s for n = %d%s, by version %d of the %s units\n",
         nq_sequence_name(result->sequence), result->n,
         result->constrained ? " on a constrained board" : "", result->unit_version,
         nq_engine_name(result->engine));
  const double percent = 100 * result->fraction;
  printf("done       %" PRIu64 " of %" PRIu64 " units, about %.1f%% of the work\n",
         result->units_done, result->units,
         is_finished(findings) || percent < 99.9 ? percent : 99.9);
  print_pace(findings);
  size_t at = 0;
  const json_t *item = NULL;
  char coverage[COVERAGE_TEXT];
  json_array_foreach(findings->audits, at, item) {
    printf("audit      %s: %s\n", text_in(item, "method"), describe_coverage(item, coverage));
  }
  json_array_foreach(findings->hosts, at, item) {
    printf("%-9s  %5.1f%%  ", at ? "" : "hosts", 100 * share_of(item, findings));
    print_plain_text(stdout, text_in(item, "host"));
    printf(", %lld units\n", integer_in(item, "units"));
  }
}

ExitCode run_status(Arguments *arguments) {
  Findings findings;
  nq_evidence evidence = gather_findings(arguments, &findings);
  evidence.on_class = NULL;
  evidence.on_missing_shard = NULL;
  arguments->options.on_warning = print_warning;
  nq_error error;
  ExitCode code = report_status(
      nq_survey(&evidence, &arguments->options, &findings.result, &findings.summary, &error),
      &error);
  if (!code && !findings_are_whole(&findings))
    code = complain(EXIT_SYSTEM, "out of memory");
  if (!code && format_is(arguments, "json"))
    code = print_json(status_json(&findings));
  else if (!code)
    print_status(&findings);
  findings_release(&findings);
  return code;
}
