// nqueens merge
#include "cli/result.h"
#include "cli/values.h"

#include <string.h>

enum { MOST_RANGES_TEXT = 1500 };

typedef struct {
  json_t *hosts, *missing;
  uint32_t shards;
  int failed; // to allocate
} Findings;

static void add_host(const char *host, uint64_t units, double core_seconds, void *context) {
  Findings *findings = context;
  findings->failed |= json_array_append_new(
      findings->hosts, json_pack("{ss sI sf}", "host", host, "units", (json_int_t)units,
                                 "core_seconds", core_seconds));
}

static void add_missing(uint32_t shard, uint32_t shards, void *context) {
  Findings *findings = context;
  findings->shards = shards;
  findings->failed |= json_array_append_new(findings->missing, json_integer(shard));
}

// Such as 3,7-9, which is how sbatch's --array takes them.
static void note_missing(const Findings *findings, bool dropping) {
  char ranges[MOST_RANGES_TEXT + 2 * SHORT_TEXT] = "";
  const size_t count = json_array_size(findings->missing);
  size_t next = 0;
  while (next < count && strlen(ranges) < MOST_RANGES_TEXT) {
    const json_int_t first = json_integer_value(json_array_get(findings->missing, next++));
    json_int_t last = first;
    for (; json_integer_value(json_array_get(findings->missing, next)) == last + 1; next++)
      last++;
    const size_t used = strlen(ranges);
    snprintf(ranges + used, sizeof ranges - used, "%s%lld", used ? "," : "", first);
    if (last > first)
      snprintf(ranges + strlen(ranges), SHORT_TEXT, "-%lld", last);
  }
  // A file that holds a dropped host's records would take those units for done.
  const char *where = dropping ? ", on a new checkpoint or the one that --output writes" : "";
  if (findings->shards == 1)
    note("to finish it, run the count again%s", dropping ? where : " with the same --checkpoint");
  else
    note("to finish it, run --shard I/%u for I = %s%s%s", findings->shards, ranges,
         next < count ? ",... (--format json lists them all)" : "", where);
}

static ExitCode print_merge_json(const nq_result *result, const nq_summary *summary,
                                 const Findings *findings) {
  json_t *object = result_json(result);
  int failed = json_object_update_new(
      object, json_pack("{sf sO ss}", "core_seconds", summary->core_seconds, "hosts",
                        findings->hosts, "digest", summary->digest));
  if (!result->complete)
    failed |= json_object_update_new(object, json_pack("{si sO}", "shards", (int)findings->shards,
                                                       "missing_shards", findings->missing));
  if (failed)
    json_decref(object);
  return print_json(failed ? NULL : object);
}

static ExitCode merge_and_print(Arguments *arguments, Findings *findings) {
  nq_evidence evidence = evidence_of(arguments);
  evidence.on_host = add_host;
  evidence.on_missing_shard = add_missing;
  evidence.context = findings;
  arguments->options.on_warning = print_warning;
  nq_result result = NQ_INIT(nq_result);
  nq_summary summary = NQ_INIT(nq_summary);
  nq_error error;
  const nq_status status = nq_merge(&evidence, &arguments->options, &result, &summary, &error);
  const ExitCode code = report_status(status, &error);
  if (status && status != NQ_INCOMPLETE)
    return code;
  if (findings->failed)
    return complain(EXIT_SYSTEM, "out of memory");
  if (status)
    note_missing(findings, evidence.drop_host_count > 0);
  if (status && result.unit_version != result.newest_unit_version)
    note("these files have an earlier version of the units, so a new checkpoint needs "
         "--engine %s --unit-version %d",
         nq_engine_name(result.engine), result.unit_version);
  if (format_is(arguments, "json")) {
    if (print_merge_json(&result, &summary, findings) != EXIT_DONE)
      return EXIT_SYSTEM;
  } else if (result.complete) {
    print_values(stdout, result.values, result.value_count);
    putchar('\n');
  }
  return code ? code : check_against_published(&result);
}

ExitCode run_merge(Arguments *arguments) {
  Findings findings = {.hosts = json_array(), .missing = json_array()};
  findings.failed = !findings.hosts || !findings.missing;
  const ExitCode code = merge_and_print(arguments, &findings);
  json_decref(findings.hosts);
  json_decref(findings.missing);
  return code;
}
