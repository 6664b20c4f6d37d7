// Recounts a sample of a checkpoint's units by their engine's plain method.
#include "api/sized.h"
#include "base/clock.h"
#include "base/error.h"
#include "run/checkpoint/ledger.h"

#include <inttypes.h>

enum { DEFAULT_SAMPLE = 16 };

typedef struct {
  uint64_t rank; // a shuffle of the units; the sample is those that rank first
  Witness witness;
  bool recounted;
  uint64_t true_fingerprint;
  uint128 true_sum;
} Claim;

typedef struct {
  const nq_evidence *evidence;
  uint64_t wanted, last_rank; // a unit that ranks after the last cannot be in the sample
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

static void keep_the_first(Audit *audit) {
  if (audit->count > 0)
    qsort(audit->claims, audit->count, sizeof(Claim), compare_ranks);
  audit->count = LESSER(audit->count, audit->wanted);
}

static nq_status add_claim(Audit *audit, const Witness *witness, nq_error *error) {
  if (audit->count == audit->room && audit->count / 2 > audit->wanted) {
    keep_the_first(audit);
    audit->last_rank = audit->claims[audit->count - 1].rank;
  }
  if (audit->count == audit->room) {
    Claim *claims = realloc(audit->claims, (2 * audit->room + 64) * sizeof *claims);
    if (!claims)
      return out_of_memory(error);
    audit->claims = claims;
    audit->room = 2 * audit->room + 64;
  }
  audit->claims[audit->count++] =
      (Claim){.rank = rank_of(audit, witness->unit), .witness = *witness};
  return NQ_OK;
}

static nq_status consider_record(void *context, const Record *record, nq_error *error) {
  Audit *audit = context;
  if (rank_of(audit, record->outcome.unit) > audit->last_rank)
    return NQ_OK;
  const Witness witness = witness_of(&audit->plan, record);
  return add_claim(audit, &witness, error);
}

// Where two records conflict one is wrong for certain, so their unit is the whole sample.
static nq_status choose_sample(Audit *audit, Ledger *ledger, const nq_options *options,
                               nq_error *error) {
  nq_status status = ledger_read_all(ledger, &audit->plan, options, error);
  ledger_release(ledger);
  if (ledger->conflict_count > 0) {
    audit->count = 0;
    status = add_claim(audit, &ledger->conflict[0], error);
  }
  keep_the_first(audit);
  if (!status && audit->count == 0 && audit->plan.units > 0)
    return fail(error, NQ_INCOMPLETE, "there is no finished unit to recount");
  return status;
}

static bool take(void *context, Batch *batch) {
  Audit *audit = context;
  const size_t next = atomic_fetch_add(&audit->next, 1);
  batch->count = next < audit->count;
  if (batch->count)
    batch->units[0] = audit->claims[next].witness.unit;
  return batch->count;
}

static nq_status put(void *context, int thread, const Outcome *outcome, nq_error *error) {
  Audit *audit = context;
  (void)error;
  const uint64_t rank = rank_of(audit, outcome->unit);
  Claim *claim = bsearch(&rank, audit->claims, audit->count, sizeof(Claim), compare_ranks);
  claim->recounted = true;
  claim->true_fingerprint = fingerprint_of(&audit->plan, outcome, 0);
  claim->true_sum = sum_of_subtotals(&audit->plan, outcome);
  reducer_add(&audit->reducer, thread, outcome);
  return NQ_OK;
}

static nq_status watch(void *context, nq_error *error) {
  Audit *audit = context;
  return meter_watch(&audit->meter, &audit->reducer, error);
}

static nq_status recount_claims(Audit *audit, const nq_options *options, nq_error *error) {
  audit->meter.units = audit->count;
  audit->meter.cost = 0;
  for (size_t i = 0; i < audit->count; i++)
    audit->meter.cost += plan_stratum(&audit->plan, audit->claims[i].witness.unit).unit_cost;
  Team team;
  int threads = 0;
  nq_status status = team_make(options, &audit->plan, &team, error);
  if (!status)
    status = reducer_make(&audit->reducer, &audit->plan, team.threads, error);
  if (!status)
    status =
        pool_run(&(Job){&audit->plan, &team, options, WORK_RECOUNT, take, put, watch, audit, NULL},
                 &threads, error);
  team_release(&team);
  return status;
}

static bool name_if_wrong(const Witness *witness, const Claim *claim, const nq_options *options) {
  if (!claim->recounted || witness->fingerprint == claim->true_fingerprint)
    return false;
  char recorded[NQ_DIGITS], recounted[NQ_DIGITS];
  warn_caller(options,
              "unit %" PRIu64 " differs: host %s recorded %s (%s, line %" PRIu64
              "), and the recount gives %s%s",
              witness->unit, witness->host, nq_format(to_halves(witness->sum), recorded),
              witness->path, witness->line, nq_format(to_halves(claim->true_sum), recounted),
              witness->sum == claim->true_sum ? ", but shared out differently" : "");
  return true;
}

static uint64_t name_mismatches(const Audit *audit, const Ledger *ledger,
                                const nq_options *options) {
  uint64_t mismatched = 0;
  for (size_t i = 0; i < audit->count; i++) {
    const Claim *claim = &audit->claims[i];
    const bool wrong = name_if_wrong(&claim->witness, claim, options);
    const bool rival_wrong =
        ledger->conflict_count == 2 && name_if_wrong(&ledger->conflict[1], claim, options);
    mismatched += wrong || rival_wrong;
  }
  return mismatched;
}

static nq_status audit_files(const nq_evidence *evidence, const nq_options *options,
                             nq_audit_report *report, nq_error *error) {
  Audit audit = {.evidence = evidence,
                 .wanted = evidence->sample ? evidence->sample : DEFAULT_SAMPLE,
                 .last_rank = UINT64_MAX};
  Ledger ledger = {.evidence = evidence,
                   .compares = true,
                   .meter = &audit.meter,
                   .on_new = consider_record,
                   .context = &audit};
  nq_status status = meter_start(&audit.meter, options, error);
  if (!status)
    status = choose_sample(&audit, &ledger, options, error);
  if (!status)
    status = recount_claims(&audit, options, error);
  const Sum done = reducer_progress(&audit.reducer);
  *report = (nq_audit_report){.units = audit.plan.units,
                              .recorded = ledger.sum.units,
                              .sampled = audit.count,
                              .recounted = done.units,
                              .mismatched = name_mismatches(&audit, &ledger, options),
                              .fraction = done.units ? LESSER(1, done.cost / audit.plan.cost) : 0,
                              .seconds = clock_seconds() - audit.meter.began};
  if (report->mismatched)
    status = fail(error, NQ_MISMATCH,
                  "the audit failed: %" PRIu64 " of %" PRIu64 " recounted units differ",
                  report->mismatched, report->recounted);
  else if (ledger.conflict_count > 0 && (status == NQ_OK || status == NQ_INCOMPLETE))
    status = fail(error, NQ_MISMATCH, "the audit failed: two records of unit %" PRIu64 " conflict",
                  ledger.conflict[0].unit);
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
