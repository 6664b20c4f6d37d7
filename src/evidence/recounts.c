#include "evidence/recounts.h"

#include "base/error.h"
#include "base/memory.h"

#include <inttypes.h>

// A host's recounts mostly come together, so the search starts from the latest.
static bool find_auditor(Recounts *recounts, const char *host, uint32_t *place) {
  for (*place = (uint32_t)recounts->auditor_count; *place > 0;)
    if (strcmp(recounts->auditors[--*place].host, host) == 0)
      return true;
  Auditor auditor = {0};
  snprintf(auditor.host, sizeof auditor.host, "%s", host);
  *place = (uint32_t)recounts->auditor_count;
  return APPEND(recounts->auditors, recounts->auditor_count, recounts->auditor_room, auditor);
}

static bool find_audit(Recounts *recounts, const AuditTerms *terms, uint32_t *audit) {
  for (*audit = 0; *audit < recounts->audit_count; ++*audit)
    if (!term_that_differs(&recounts->audits[*audit], terms))
      return true;
  return APPEND(recounts->audits, recounts->audit_count, recounts->audit_room, *terms);
}

bool recounts_add(Recounts *recounts, const Plan *plan, const AuditTerms *terms, const char *host,
                  const Outcome *outcome) {
  Recount recount = {.unit = outcome->unit,
                     .fingerprint = fingerprint_of(plan, outcome, 0),
                     .sum = sum_of_subtotals(plan, outcome)};
  return find_auditor(recounts, host, &recount.auditor) &&
         find_audit(recounts, terms, &recount.audit) &&
         APPEND(recounts->items, recounts->count, recounts->room, recount);
}

static nq_status take_record(void *context, const Record *record, nq_error *error) {
  Recounts *recounts = context;
  Ledger *ledger = recounts->ledger;
  const bool done = ledger_drops(ledger, record->run) ||
                    recounts_add(recounts, ledger->plan, &ledger->reader->terms, record->run->host,
                                 &record->outcome);
  return done ? NQ_OK : out_of_memory(error);
}

nq_status recounts_read(Recounts *recounts, Ledger *ledger, CheckpointReader *reader,
                        nq_error *error) {
  recounts->ledger = ledger;
  ledger->reader = reader;
  if (!find_audit(recounts, &reader->terms, &(uint32_t){0})) // even if it has no recount yet
    return out_of_memory(error);
  return reader_visit(reader, ledger->plan, take_record, recounts, error);
}

static int compare_units(const void *first, const void *second) {
  const uint64_t a = ((const Recount *)first)->unit, b = ((const Recount *)second)->unit;
  return (a > b) - (a < b);
}

uint64_t recounts_sort(Recounts *recounts) {
  if (recounts->count > 0)
    qsort(recounts->items, recounts->count, sizeof(Recount), compare_units);
  recounts->sorted = true;
  uint64_t units = 0;
  for (size_t i = 0; i < recounts->count; i++)
    units += i == 0 || recounts->items[i].unit != recounts->items[i - 1].unit;
  return units;
}

static void name_mismatch(const Recounts *recounts, Recount *recount, const Witness *record,
                          const nq_options *options) {
  recount->named = true;
  warn_caller(options,
              "unit %" PRIu64 " differs: host %s recorded %s (%s, line %" PRIu64
              "), and a %s audit on host %s gives %s%s",
              record->unit, record->host, DECIMAL(to_halves(record->sum)), record->path,
              record->line, nq_audit_method_name(recounts->audits[recount->audit].method),
              recounts->auditors[recount->auditor].host, DECIMAL(to_halves(recount->sum)),
              record->sum == recount->sum ? ", but shared out differently" : "");
}

void recounts_compare(Recounts *recounts, Witness record, const nq_options *options) {
  if (!recounts->sorted)
    recounts_sort(recounts);
  Recount *recount = bsearch(&(Recount){.unit = record.unit}, recounts->items, recounts->count,
                             sizeof(Recount), compare_units);
  if (!recount)
    return;
  while (recount > recounts->items && recount[-1].unit == record.unit)
    recount--;
  bool differs = false;
  for (; recount < recounts->items + recounts->count && recount->unit == record.unit; recount++) {
    const char *host = recounts->auditors[recount->auditor].host;
    recount->agrees = recount->fingerprint == record.fingerprint;
    // A record whose run line is lost may be from any host.
    recount->elsewhere = strcmp(record.host, UNKNOWN_HOST) != 0 &&
                         strcmp(host, UNKNOWN_HOST) != 0 && strcmp(host, record.host) != 0;
    if (!recount->agrees)
      name_mismatch(recounts, recount, &record, options);
    differs |= !recount->agrees;
  }
  recounts->mismatched += differs;
}

// Of one audit, or of them all if `audit` is NULL.
static void find_coverage(const Recounts *recounts, const Plan *plan, const AuditTerms *audit,
                          nq_coverage *coverage) {
  const Recount *last = NULL;
  for (size_t i = 0; i < recounts->count; i++) {
    const Recount *recount = &recounts->items[i];
    if (!recount->agrees || (audit && audit != &recounts->audits[recount->audit]))
      continue;
    if (recount->elsewhere && recounts->auditors[recount->auditor].counted_in != coverage) {
      recounts->auditors[recount->auditor].counted_in = coverage;
      coverage->other_hosts++;
    }
    if (last && last->unit == recount->unit)
      continue;
    last = recount;
    coverage->units++;
    coverage->fraction += plan_stratum(plan, recount->unit).unit_cost / plan->cost;
  }
  coverage->fraction = last && coverage->units == plan->units ? 1 : LESSER(1, coverage->fraction);
}

bool recounts_report(const Recounts *recounts, const Plan *plan, nq_summary *summary) {
  summary->audits = calloc(recounts->audit_count + 1, sizeof *summary->audits);
  for (size_t i = 0; summary->audits && i < recounts->audit_count; i++) {
    const AuditTerms *terms = &recounts->audits[i];
    nq_past_audit *audit = &summary->audits[summary->audit_count++];
    *audit = (nq_past_audit){.method = terms->method, .seed = terms->seed, .sample = terms->sample};
    memcpy(audit->host, terms->host, sizeof audit->host);
    find_coverage(recounts, plan, terms, &audit->coverage);
  }
  find_coverage(recounts, plan, NULL, &summary->audited);
  return summary->audits != NULL;
}

void recounts_release(Recounts *recounts) {
  free(recounts->items);
  free(recounts->audits);
  free(recounts->auditors);
}
