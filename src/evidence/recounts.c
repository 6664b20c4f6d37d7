#include "evidence/recounts.h"

#include "base/array.h"
#include "base/error.h"

#include <inttypes.h>
#include <string.h>

typedef struct AuditedUnit {
  uint64_t unit, fingerprint;
  uint128 sum;
  const char *host; // in its auditor's account
  uint32_t audit;
  bool agrees, elsewhere; // with a record of the count, which another host made
} AuditedUnit;

static bool same_terms(const AuditTerms *a, const AuditTerms *b) {
  return a->method == b->method && a->seed == b->seed && a->sample == b->sample &&
         strcmp(a->host, b->host) == 0;
}

static bool find_audit(Recounts *recounts, const AuditTerms *terms, uint32_t *audit) {
  for (*audit = 0; *audit < recounts->audit_count; ++*audit)
    if (same_terms(&recounts->audits[*audit], terms))
      return true;
  AuditTerms *audits = with_room_after(recounts->audits, recounts->audit_count,
                                       &recounts->audit_room, sizeof *audits);
  if (!audits)
    return false;
  recounts->audits = audits;
  audits[recounts->audit_count++] = *terms;
  return true;
}

static bool add_recount(Recounts *recounts, const Plan *plan, const CheckpointReader *reader,
                        const Record *record, uint32_t audit) {
  const RunNote *auditor = contributors_credit(&recounts->auditors, reader, record);
  AuditedUnit *items =
      auditor ? with_room_after(recounts->items, recounts->count, &recounts->room, sizeof *items)
              : NULL;
  if (!items)
    return false;
  recounts->items = items;
  items[recounts->count++] = (AuditedUnit){.unit = record->outcome.unit,
                                           .fingerprint = fingerprint_of(plan, &record->outcome, 0),
                                           .sum = sum_of_subtotals(plan, &record->outcome),
                                           .host = auditor->account->first_run.host,
                                           .audit = audit};
  return true;
}

nq_status recounts_read(Recounts *recounts, Ledger *ledger, CheckpointReader *reader,
                        nq_error *error) {
  uint32_t audit = 0;
  if (!find_audit(recounts, &reader->terms, &audit))
    return out_of_memory(error);
  Record record = {0};
  for (bool found = false;;) {
    const nq_status status = reader_next(reader, ledger->plan, &record, &found, error);
    if (status || !found) {
      contributors_end_file(&recounts->auditors, reader, 0);
      return status;
    }
    if (!ledger_drops(ledger, record.run) &&
        !add_recount(recounts, ledger->plan, reader, &record, audit))
      return out_of_memory(error);
  }
}

static int compare_units(const void *first, const void *second) {
  const uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
  return (a > b) - (a < b);
}

static void name_mismatch(const Recounts *recounts, const AuditedUnit *recount,
                          const Witness *witness, const nq_options *options) {
  nq_error recorded;
  char digits[NQ_DIGITS];
  describe_witness(witness, &recorded);
  warn_caller(options, "unit %" PRIu64 " is given as %s, but a %s audit on host %s gives %s",
              recount->unit, recorded.message,
              nq_audit_method_name(recounts->audits[recount->audit].method), recount->host,
              nq_format(to_halves(recount->sum), digits));
}

void recounts_compare(Recounts *recounts, const Plan *plan, const Record *record,
                      const nq_options *options) {
  if (recounts->count == 0)
    return;
  if (!recounts->sorted)
    qsort(recounts->items, recounts->count, sizeof(AuditedUnit), compare_units);
  recounts->sorted = true;
  const uint64_t unit = record->outcome.unit;
  AuditedUnit *recount =
      bsearch(&unit, recounts->items, recounts->count, sizeof(AuditedUnit), compare_units);
  if (!recount)
    return;
  while (recount > recounts->items && recount[-1].unit == unit)
    recount--;
  const Witness witness = witness_of(plan, record);
  bool differs = false;
  for (; recount < recounts->items + recounts->count && recount->unit == unit; recount++) {
    recount->agrees = recount->fingerprint == witness.fingerprint;
    // A record whose run line is lost may be from any host.
    recount->elsewhere = record->run->id != UNKNOWN_RUN &&
                         strcmp(recount->host, UNKNOWN_HOST) != 0 &&
                         strcmp(recount->host, witness.host) != 0;
    if (!recount->agrees)
      name_mismatch(recounts, recount, &witness, options);
    differs |= !recount->agrees;
  }
  recounts->mismatched += differs;
}

static int compare_names(const void *first, const void *second) {
  return strcmp(*(const char *const *)first, *(const char *const *)second);
}

// Of one audit, or of them all if `audit` is NULL. `hosts` has room for a name for each recount.
static nq_coverage coverage_of(const Recounts *recounts, const Plan *plan, const AuditTerms *audit,
                               const char **hosts) {
  nq_coverage coverage = {0};
  size_t host_count = 0;
  const AuditedUnit *last = NULL;
  for (size_t i = 0; i < recounts->count; i++) {
    const AuditedUnit *recount = &recounts->items[i];
    if (!recount->agrees || (audit && audit != &recounts->audits[recount->audit]))
      continue;
    if (recount->elsewhere)
      hosts[host_count++] = recount->host;
    if (last && last->unit == recount->unit)
      continue;
    last = recount;
    coverage.units++;
    coverage.fraction += plan_stratum(plan, recount->unit).unit_cost / plan->cost;
  }
  coverage.fraction = coverage.units == plan->units ? 1 : LESSER(1, coverage.fraction);
  qsort(hosts, host_count, sizeof *hosts, compare_names);
  for (size_t i = 0; i < host_count; i++)
    coverage.other_hosts += i == 0 || strcmp(hosts[i], hosts[i - 1]) != 0;
  return coverage;
}

nq_status recounts_report(const Recounts *recounts, const Plan *plan, const nq_evidence *evidence,
                          nq_summary *summary, nq_error *error) {
  if (recounts->audit_count == 0)
    return NQ_OK;
  const char **hosts = calloc(recounts->count + 1, sizeof *hosts);
  if (!hosts)
    return out_of_memory(error);
  summary->audited = coverage_of(recounts, plan, NULL, hosts);
  for (size_t i = 0; i < recounts->audit_count && evidence->on_audit; i++) {
    const AuditTerms *audit = &recounts->audits[i];
    evidence->on_audit(&(nq_past_audit){audit->method, audit->seed, audit->sample,
                                        *audit->host ? audit->host : NULL,
                                        coverage_of(recounts, plan, audit, hosts)},
                       evidence->context);
  }
  free(hosts);
  return NQ_OK;
}

void recounts_release(Recounts *recounts) {
  free(recounts->items);
  free(recounts->audits);
  contributors_release(&recounts->auditors);
}
