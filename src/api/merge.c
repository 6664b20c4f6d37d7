// Adds up checkpoints, and may write their records to a new one.
#include "api/sized.h"
#include "base/clock.h"
#include "base/error.h"
#include "run/checkpoint/journal.h"
#include "run/checkpoint/ledger.h"

#include <inttypes.h>
#include <search.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
  char name[sizeof((RunLine){0}.host)]; // first, so that a host is found by a plain string
  uint64_t units;
  double seconds;
} Host;

typedef struct {
  const nq_evidence *evidence;
  Plan plan;
  Ledger ledger;
  Journal *output;
  void *hosts; // a tsearch tree
  double core_seconds;
  uint64_t digest[2]; // sums, so that the order of the records does not matter
} Merge;

static int compare_hosts(const void *first, const void *second) {
  return strcmp(first, second);
}

static Host *host_named(Merge *merge, const char *name) {
  Host **known = tfind(name, &merge->hosts, compare_hosts);
  if (known)
    return *known;
  Host *host = calloc(1, sizeof *host);
  if (!host)
    return NULL;
  snprintf(host->name, sizeof host->name, "%s", name);
  if (tsearch(host, &merge->hosts, compare_hosts))
    return host;
  free(host);
  return NULL;
}

static nq_status open_output(Merge *merge, nq_error *error) {
  return merge->output
             ? NQ_OK
             : journal_draft(merge->evidence->output, true, &merge->plan, &merge->output, error);
}

static nq_status copy_record(Merge *merge, const Record *record, nq_error *error) {
  nq_status status = open_output(merge, error);
  KnownRun *run = record->run;
  if (!status && !run->copied_as && run->line.id != UNKNOWN_RUN) {
    RunLine copy = run->line;
    status = journal_add_run(merge->output, &copy, error);
    run->copied_as = copy.id;
  }
  return status ? status
                : journal_add_record(merge->output, &record->outcome, run->copied_as, error);
}

static nq_status take_record(void *context, const Record *record, nq_error *error) {
  Merge *merge = context;
  Host *host = host_named(merge, record->run->line.host);
  if (!host)
    return out_of_memory(error);
  host->units++;
  host->seconds += record->outcome.seconds;
  merge->core_seconds += record->outcome.seconds;
  for (uint64_t half = 0; half < 2; half++)
    merge->digest[half] += fingerprint_of(&merge->plan, &record->outcome, half + 1);
  return merge->evidence->output ? copy_record(merge, record, error) : NQ_OK;
}

static void report_host(const void *node, VISIT visit, void *context) {
  const nq_evidence *evidence = ((const Merge *)context)->evidence;
  const Host *host = *(Host *const *)node;
  if (visit == postorder || visit == leaf) // which together are alphabetical order
    evidence->on_host(host->name, host->units, host->seconds, evidence->context);
}

static nq_status report_missing(const Merge *merge, const nq_result *result, nq_error *error) {
  const uint32_t shards = GREATER(merge->ledger.most_shards, 1);
  UnitSet lacking;
  if (!unit_set_make(&lacking, shards))
    return out_of_memory(error);
  for (uint64_t unit = 0; unit < merge->plan.units; unit++)
    if (!unit_set_has(&merge->ledger.done, unit))
      unit_set_add(&lacking, shard_of(unit, merge->plan.units, shards));
  for (uint32_t shard = 1; shard <= shards && merge->evidence->on_missing_shard; shard++)
    if (unit_set_has(&lacking, shard))
      merge->evidence->on_missing_shard(shard, shards, merge->evidence->context);
  free(lacking.words);
  return fail(error, NQ_INCOMPLETE,
              "incomplete: %" PRIu64 " of %" PRIu64 " units are there, about %.1f%% of the work",
              result->units_done, result->units, LESSER(100 * result->fraction, 99.9));
}

static nq_status conclude(Merge *merge, nq_result *result, nq_summary *summary, nq_error *error) {
  nq_status status = NQ_OK;
  if (merge->evidence->output && !(status = open_output(merge, error)))
    status = journal_publish(merge->output, error);
  const bool complete = merge->ledger.sum.units == merge->plan.units;
  if (!status)
    status = sum_report(&merge->ledger.sum, &merge->plan, complete, result, error);
  if (status)
    return status;
  const uint64_t question = plan_crc(&merge->plan);
  snprintf(summary->digest, sizeof summary->digest, "%016" PRIx64 "%016" PRIx64,
           scramble(merge->digest[0] + question), scramble(merge->digest[1] + question));
  summary->core_seconds = merge->core_seconds;
  if (merge->evidence->on_host)
    twalk_r(merge->hosts, report_host, merge);
  return complete ? NQ_OK : report_missing(merge, result, error);
}

static nq_status merge_files(const nq_evidence *evidence, const nq_options *options,
                             nq_result *result, nq_summary *summary, nq_error *error) {
  struct stat facts;
  if (evidence->output && lstat(evidence->output, &facts) == 0)
    return fail(error, NQ_INVALID, "%s exists already, and is never overwritten: name a new file",
                evidence->output);
  const double began = clock_seconds();
  Merge merge = {.evidence = evidence};
  merge.ledger =
      (Ledger){.evidence = evidence, .compares = true, .on_new = take_record, .context = &merge};
  nq_status status = ledger_read_all(&merge.ledger, &merge.plan, options, error);
  if (!status)
    status = conclude(&merge, result, summary, error);
  const bool was_sound = status == NQ_OK || status == NQ_INCOMPLETE;
  const nq_status saved = journal_close(merge.output, was_sound ? error : NULL);
  tdestroy(merge.hosts, free);
  ledger_release(&merge.ledger);
  plan_release(&merge.plan);
  result->seconds = clock_seconds() - began;
  return saved && was_sound ? saved : status;
}

nq_status nq_merge(const nq_evidence *evidence, const nq_options *options, nq_result *result,
                   nq_summary *summary, nq_error *error) {
  nq_evidence files;
  nq_options given = {0};
  nq_status status = sized_read(&files, sizeof files, evidence, "nq_evidence", error);
  if (!status && options)
    status = sized_read(&given, sizeof given, options, "nq_options", error);
  if (!status)
    status = sized_check(result, "nq_result", error);
  if (!status && summary)
    status = sized_check(summary, "nq_summary", error);
  if (status)
    return status;
  nq_result found = {0};
  nq_summary about = {0};
  status = merge_files(&files, &given, &found, &about, error);
  sized_write(result, &found, sizeof found);
  if (summary)
    sized_write(summary, &about, sizeof about);
  return status;
}
