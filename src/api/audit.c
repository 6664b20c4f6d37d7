// Recounts a sample of a checkpoint's units by their engine's plain method.
#include "api/sized.h"
#include "base/clock.h"
#include "base/error.h"
#include "run/checkpoint/ledger.h"
#include "run/meter.h"

#include <inttypes.h>
#include <string.h>

enum { DEFAULT_SAMPLE = 16 };

typedef struct {
  uint64_t rank; // a shuffle of the units; the sample is those that rank first
  uint64_t unit, fingerprint;
  uint128 recorded, recounted; // the sums of its subtotals, for the message
  bool differs;
  const char *path;
  uint64_t line;
  char host[sizeof((RunLine){0}.host)];
} Claim;

typedef struct {
  const nq_evidence *evidence;
  uint64_t wanted;
  Plan plan;
  Claim *claims;
  size_t count, room;
  atomic_size_t next;
  Reducer reducer;
  Meter meter;
} Audit;

static int compare_ranks(const void *first, const void *second) {
  const uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
  return (a > b) - (a < b);
}

static uint64_t rank_of(const Audit *audit, uint64_t unit) {
  return scramble(scramble(audit->evidence->seed) + unit);
}

static uint128 sum_of(const Plan *plan, const Outcome *outcome) {
  uint128 sum = 0;
  for (int i = 0; i < plan_part(plan, outcome->unit)->width; i++)
    sum += outcome->yield.counts.value[i];
  return sum;
}

static void keep_the_first(Audit *audit) {
  if (audit->count > 0)
    qsort(audit->claims, audit->count, sizeof(Claim), compare_ranks);
  audit->count = LESSER(audit->count, audit->wanted);
}

static nq_status add_claim(void *context, const Record *record, nq_error *error) {
  Audit *audit = context;
  if (audit->count == audit->room && audit->count / 2 > audit->wanted)
    keep_the_first(audit);
  if (audit->count == audit->room) {
    Claim *claims = realloc(audit->claims, (2 * audit->room + 64) * sizeof *claims);
    if (!claims)
      return out_of_memory(error);
    audit->claims = claims;
    audit->room = 2 * audit->room + 64;
  }
  const Outcome *outcome = &record->outcome;
  Claim *claim = &audit->claims[audit->count++];
  *claim = (Claim){.rank = rank_of(audit, outcome->unit),
                   .unit = outcome->unit,
                   .fingerprint = fingerprint_of(&audit->plan, outcome, 0),
                   .recorded = sum_of(&audit->plan, outcome),
                   .path = record->path,
                   .line = record->line};
  memcpy(claim->host, record->run->line.host, sizeof claim->host);
  return NQ_OK;
}

static bool take(void *context, Batch *batch) {
  Audit *audit = context;
  const size_t next = atomic_fetch_add(&audit->next, 1);
  batch->count = next < audit->count;
  if (batch->count)
    batch->units[0] = audit->claims[next].unit;
  return batch->count;
}

static nq_status put(void *context, int thread, const Outcome *outcome, nq_error *error) {
  Audit *audit = context;
  (void)error;
  const uint64_t rank = rank_of(audit, outcome->unit);
  Claim *claim = bsearch(&rank, audit->claims, audit->count, sizeof(Claim), compare_ranks);
  claim->recounted = sum_of(&audit->plan, outcome);
  claim->differs = claim->fingerprint != fingerprint_of(&audit->plan, outcome, 0);
  reducer_add(&audit->reducer, thread, outcome);
  return NQ_OK;
}

static nq_status watch(void *context, nq_error *error) {
  Audit *audit = context;
  return meter_watch(&audit->meter, &audit->reducer, error);
}

static nq_status recount_claims(Audit *audit, const nq_options *options, nq_error *error) {
  audit->meter.units = audit->count;
  for (size_t i = 0; i < audit->count; i++)
    audit->meter.cost += plan_stratum(&audit->plan, audit->claims[i].unit).unit_cost;
  Team team;
  int threads = 0;
  nq_status status = team_make(options, &audit->plan, &team, error);
  if (!status)
    status = reducer_make(&audit->reducer, &audit->plan, team.threads, error);
  if (!status)
    status = pool_run(&(Job){&audit->plan, &team, options, WORK_RECOUNT, take, put, watch, audit},
                      &threads, error);
  team_release(&team);
  return status;
}

static uint64_t name_mismatches(const Audit *audit, const nq_options *options) {
  uint64_t mismatched = 0;
  for (size_t i = 0; i < audit->count; i++) {
    const Claim *claim = &audit->claims[i];
    char recorded[NQ_DIGITS], recounted[NQ_DIGITS];
    if (!claim->differs)
      continue;
    mismatched++;
    warn_caller(options,
                "unit %" PRIu64 " differs: host %s recorded %s (%s, line %" PRIu64
                "), and the recount gives %s%s",
                claim->unit, claim->host, nq_format(to_halves(claim->recorded), recorded),
                claim->path, claim->line, nq_format(to_halves(claim->recounted), recounted),
                claim->recorded == claim->recounted ? ", but shared out differently" : "");
  }
  return mismatched;
}

static nq_status audit_files(const nq_evidence *evidence, const nq_options *options,
                             nq_audit_report *report, nq_error *error) {
  Audit audit = {.evidence = evidence,
                 .wanted = evidence->sample ? evidence->sample : DEFAULT_SAMPLE};
  Ledger ledger = {.evidence = evidence, .compares = true, .on_new = add_claim, .context = &audit};
  nq_status status = meter_start(&audit.meter, options, error);
  if (!status)
    status = ledger_read_all(&ledger, &audit.plan, options, error);
  ledger_release(&ledger);
  keep_the_first(&audit);
  if (!status && audit.count == 0 && audit.plan.units > 0)
    status = fail(error, NQ_INCOMPLETE, "there is no finished unit to recount");
  if (!status)
    status = recount_claims(&audit, options, error);
  const Sum done = reducer_progress(&audit.reducer);
  *report = (nq_audit_report){.units = audit.plan.units,
                              .recorded = ledger.sum.units,
                              .sampled = audit.count,
                              .recounted = done.units,
                              .mismatched = name_mismatches(&audit, options),
                              .fraction = done.units ? LESSER(1, done.cost / audit.plan.cost) : 0,
                              .seconds = clock_seconds() - audit.meter.began};
  if (report->mismatched)
    status = fail(error, NQ_MISMATCH,
                  "the audit failed: %" PRIu64 " of %" PRIu64 " recounted units differ",
                  report->mismatched, report->recounted);
  reducer_release(&audit.reducer);
  free(audit.claims);
  plan_release(&audit.plan);
  return status;
}

nq_status nq_audit(const nq_evidence *evidence, const nq_options *options, nq_audit_report *report,
                   nq_error *error) {
  nq_evidence files;
  nq_options given = {0};
  nq_status status = sized_read(&files, sizeof files, evidence, "nq_evidence", error);
  if (!status && options)
    status = sized_read(&given, sizeof given, options, "nq_options", error);
  if (!status)
    status = sized_check(report, "nq_audit_report", error);
  if (status)
    return status;
  nq_audit_report found = {0};
  status = audit_files(&files, &given, &found, error);
  sized_write(report, &found, sizeof found);
  return status;
}
