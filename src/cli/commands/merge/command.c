// nqueens merge
#include "cli/commands/merge/report.h"
#include "cli/progress.h"
#include "cli/result.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_RANGES_TEXT = 1500 };

// Marks the shards, from 1, that lack units and that no count is working on. Returns how many.
static size_t mark_idle_shards(const Findings *findings, bool *idle) {
  size_t at = 0, count = json_array_size(findings->missing_shards);
  const json_t *item = NULL;
  json_array_foreach(findings->missing_shards, at, item) {
    idle[json_integer_value(item)] = true;
  }
  json_array_foreach(findings->running, at, item) {
    if (integer_in(item, "shards") == 1) // a count of everything
      return 0;
    if (integer_in(item, "shards") == findings->summary.shards && idle[integer_in(item, "shard")]) {
      idle[integer_in(item, "shard")] = false;
      count--;
    }
  }
  return count;
}

// Such as 3,7-9, which is how sbatch's --array takes them. `idle` is false past the last shard.
static void note_idle_shards(const bool *idle, uint32_t shards, const char *where) {
  char ranges[MOST_RANGES_TEXT + 2 * SHORT_TEXT] = "";
  bool cut = false;
  for (uint32_t first = 1; first <= shards && !cut; first++) {
    if (!idle[first] || idle[first - 1])
      continue;
    uint32_t last = first;
    while (idle[last + 1])
      last++;
    const size_t used = strlen(ranges);
    cut = used >= MOST_RANGES_TEXT;
    if (!cut)
      snprintf(ranges + used, sizeof ranges - used, "%s%u", used ? "," : "", first);
    if (!cut && last > first)
      snprintf(ranges + strlen(ranges), SHORT_TEXT, "-%u", last);
  }
  note("to finish it, run --shard I/%u for I = %s%s%s", shards, ranges,
       cut ? ",... (--format json lists them all)" : "", where);
}

static ExitCode note_how_to_finish(const Findings *findings, bool dropping) {
  const nq_result *result = &findings->result;
  const uint32_t shards = findings->summary.shards;
  const size_t running = json_array_size(findings->running);
  if (running > 0)
    note("a count is still running in %zu of these files; nqueens status follows it", running);
  bool *idle = calloc((size_t)shards + 2, sizeof *idle);
  if (!idle)
    return complain(EXIT_SYSTEM, "out of memory");
  const bool wants_runs = mark_idle_shards(findings, idle) > 0;
  // A file that holds a dropped host's records would take those units for done.
  const char *where = dropping ? ", on a new checkpoint or the one that --output writes" : "";
  if (wants_runs && shards == 1)
    note("to finish it, run the count again%s", dropping ? where : " with the same --checkpoint");
  else if (wants_runs)
    note_idle_shards(idle, shards, where);
  if (wants_runs && result->unit_version != result->newest_unit_version)
    note("these files have an earlier version of the units, so a new checkpoint needs "
         "--engine %s --unit-version %d",
         nq_engine_name(result->engine), result->unit_version);
  free(idle);
  return EXIT_INCOMPLETE;
}

static void note_audits(const Findings *findings) {
  size_t at = 0;
  const json_t *audit = NULL;
  char coverage[COVERAGE_TEXT];
  json_array_foreach(findings->audits, at, audit) {
    note("counted twice, by the %s method: %s", text_in(audit, "method"),
         describe_coverage(audit, coverage));
  }
}

static json_t *merge_json(const Findings *findings, const nq_result *total, const Checks *checks) {
  const nq_summary *summary = &findings->summary;
  if (!findings_have_question(findings))
    return json_pack("{sb si si sf}", "complete", false, "units", 0, "units_done", 0, "fraction",
                     0.0);
  json_t *object =
      extended(result_json(total),
               json_pack("{sf sO ss sO sO}", "core_seconds", summary->core_seconds, "hosts",
                         findings->hosts, "digest", summary->digest, "contributors",
                         findings->contributors, "classes", findings->classes));
  if (!total->complete)
    object =
        extended(object, json_pack("{si sO sb}", "shards", (int)summary->shards, "missing_shards",
                                   findings->missing_shards, "running", summary->running > 0));
  return with_checks(extended(object, audits_json(findings)), total, checks);
}

static ExitCode print_total(const Arguments *arguments, const Findings *findings,
                            const nq_result *total) {
  Checks checks;
  run_checks(arguments, total, &checks);
  ExitCode printed = EXIT_DONE;
  if (format_is(arguments, "json")) {
    printed = print_json(merge_json(findings, total, &checks));
  } else if (total->complete && format_is(arguments, "report")) {
    printed = print_report_page(arguments, findings, total, &checks);
  } else {
    print_values(stdout, total->values, total->value_count);
    printf("%s", total->complete ? "\n" : "");
    note_audits(findings);
  }
  return printed ? printed : note_checks(&checks, false);
}

static ExitCode merge_and_print(Arguments *arguments, const nq_evidence *evidence,
                                Findings *findings) {
  nq_error error;
  nq_status status =
      nq_merge(evidence, &arguments->options, &findings->result, &findings->summary, &error);
  ExitCode code = report_status(status, &error);
  if (status && status != NQ_INCOMPLETE)
    return code;
  if (!findings_are_whole(findings))
    return complain(EXIT_SYSTEM, "out of memory");
  if (status)
    code = note_how_to_finish(findings, evidence->drop_host_count > 0);
  nq_result total = findings->result;
  if (!status && arguments->sequence_given) {
    status = nq_derive(&findings->result, &arguments->options, &total, &error);
    status_line(NULL);
    if (status)
      return report_status(status, &error);
  }
  const ExitCode printed = print_total(arguments, findings, &total);
  return printed ? printed : code;
}

ExitCode run_merge(Arguments *arguments) {
  follow_progress(arguments);
  Findings findings;
  nq_evidence evidence = gather_findings(arguments, &findings);
  if (format_is(arguments, "text"))
    evidence.on_class = NULL;
  const ExitCode code = merge_and_print(arguments, &evidence, &findings);
  findings_release(&findings);
  return code;
}
