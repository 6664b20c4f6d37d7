// nqueens status
#include "cli/result.h"
#include "cli/values.h"

#include <inttypes.h>
#include <math.h>

static bool is_finished(const nq_result *result) {
  return has_question(result) && result->units_done == result->units;
}

// Of the time, or of the units if none took a measurable time.
static double share_of(const nq_contributor *host, const nq_result *result,
                       const nq_summary *summary) {
  const double seconds = summary->core_seconds;
  return seconds > 0 ? host->core_seconds / seconds
                     : (double)host->units / (double)result->units_done;
}

static json_t *by_shard_json(const nq_summary *summary) {
  json_t *shards = json_array();
  for (size_t i = 0; i < summary->shard_count; i++) {
    const nq_shard_report *shard = &summary->by_shard[i];
    append(shards, OBJECT(FIELD(shard, shard), FIELD(shard, shards), FIELD(shard, units),
                          FIELD(shard, units_done), FLAG(shard, running),
                          FLAG(shard, maybe_running), FIELD(shard, idle_seconds)));
  }
  return json_pack("{so}", "by_shard", shards);
}

static json_t *status_json(const nq_result *result, const nq_summary *summary, bool by_shard) {
  json_t *hosts = json_array(), *running = json_array();
  for (size_t i = 0; i < summary->host_count; i++) {
    const nq_contributor *host = &summary->hosts[i];
    json_t *more =
        OBJECT({"share", json_figure(share_of(host, result, summary))}, FIELD(host, idle_seconds));
    append(hosts, extended(host_json(host), more));
  }
  for (size_t i = 0; i < summary->running_file_count; i++) {
    const nq_running_file *file = &summary->running_files[i];
    append(running,
           OBJECT({"file", json_text(file->name)}, FIELD(file, shard), FIELD(file, shards)));
  }
  json_t *question = !has_question(result) ? json_object()
                                           : OBJECT(FIELD(result, n), NAME(result, sequence),
                                                    FLAG(result, constrained), NAME(result, engine),
                                                    FIELD(result, unit_version));
  json_t *state = OBJECT(
      FIELD(result, units), FIELD(result, units_done), FIELD(result, fraction),
      {"complete", json_boolean(is_finished(result))},
      {"running", json_boolean(summary->running > 0)}, {"running_files", running},
      {"maybe_running", json_boolean(summary->maybe_running > 0)}, FIELD(summary, core_seconds),
      FIELD(summary, core_seconds_left), FLAG(summary, rough), FIELD(summary, cores),
      {"seconds_left", summary->seconds_left < 0 ? json_null() : json_real(summary->seconds_left)},
      FIELD(summary, idle_seconds), {"hosts", hosts});
  json_t *object = extended(extended(question, state), audits_json(summary));
  return by_shard ? extended(object, by_shard_json(summary)) : object;
}

static void print_pace(const nq_result *result, const nq_summary *summary) {
  const uint64_t in_doubt = summary->maybe_running - summary->running;
  printf("state      ");
  if (summary->running > 0)
    printf("running in %" PRIu64 " file%s%s", summary->running, summary->running == 1 ? "" : "s",
           in_doubt > 0 ? ", and " : "");
  if (in_doubt > 0)
    printf("maybe running in %" PRIu64 " unfinished file%s", in_doubt, in_doubt == 1 ? "" : "s");
  if (summary->maybe_running == 0)
    printf("%s", is_finished(result) ? "finished" : "not running");
  printf("; last written %s ago\n", in_time(summary->idle_seconds).text);
  if (summary->cores > 0)
    printf("rate       %.1f core-hours an hour\n", summary->cores);
  printf("spent      %.3g core-hours\n", summary->core_seconds / 3600);
  if (is_finished(result))
    return;
  printf("left       %s %.3g core-hours", summary->core_seconds > 0 ? "about" : "at a guess",
         summary->core_seconds_left / 3600);
  if (summary->seconds_left >= 0)
    printf(", or %s at this rate", in_time(summary->seconds_left).text);
  putchar('\n');
  if (summary->rough)
    printf("forecast   rough, since too few units are finished; nqueens estimate does better\n");
}

static void print_hosts(const nq_result *result, const nq_summary *summary) {
  const nq_contributor *hosts = summary->hosts;
  for (size_t i = 0; i < summary->host_count; i++) {
    printf("%-9s  %5.1f%%  ", i ? "" : "hosts", 100 * share_of(&hosts[i], result, summary));
    print_plain_text(stdout, hosts[i].host);
    printf(", %" PRIu64 " units", hosts[i].units);
    if (isfinite(hosts[i].idle_seconds))
      printf("; heard from %s ago", in_time(hosts[i].idle_seconds).text);
    putchar('\n');
  }
}

static void print_shard(const nq_shard_report *shard) {
  printf("shard      %" PRIu32 "/%" PRIu32 ": %" PRIu64 " of %" PRIu64 " units, %s", shard->shard,
         shard->shards, shard->units_done, shard->units,
         shard->running                      ? "running"
         : shard->maybe_running              ? "maybe running"
         : shard->units_done == shard->units ? "finished"
         : isfinite(shard->idle_seconds)     ? "stopped"
                                             : "no file");
  if (isfinite(shard->idle_seconds))
    printf("; heard from %s ago", in_time(shard->idle_seconds).text);
  putchar('\n');
}

static void print_status(const nq_result *result, const nq_summary *summary, bool by_shard) {
  if (!has_question(result)) {
    printf("state      not started\n");
    return;
  }
  printf("question   %s for n = %d%s, by version %d of the %s units\n",
         nq_sequence_name(result->sequence), result->n,
         result->constrained ? " on a constrained board" : "", result->unit_version,
         nq_engine_name(result->engine));
  const double percent = 100 * result->fraction;
  printf("done       %" PRIu64 " of %" PRIu64 " units, about %.1f%% of the work\n",
         result->units_done, result->units, is_finished(result) || percent < 99.9 ? percent : 99.9);
  print_pace(result, summary);
  for (size_t i = 0; i < summary->audit_count; i++)
    printf("audit      %s: %s\n", nq_audit_method_name(summary->audits[i].method),
           describe_coverage(&summary->audits[i].coverage).text);
  print_hosts(result, summary);
  for (size_t i = 0; by_shard && i < summary->shard_count; i++)
    print_shard(&summary->by_shard[i]);
}

ExitCode run_status(Arguments *arguments) {
  const nq_evidence evidence = evidence_of(arguments);
  arguments->options.on_warning = print_warning;
  nq_result result;
  nq_summary summary;
  nq_error error;
  ExitCode code =
      report_status(nq_survey(&evidence, &arguments->options, &result, &summary, &error), &error);
  if (!code && format_is(arguments, "json"))
    code = print_json(status_json(&result, &summary, arguments->by_shard));
  else if (!code)
    print_status(&result, &summary, arguments->by_shard);
  nq_release_summary(&summary);
  return code;
}
