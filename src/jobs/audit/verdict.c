#include "jobs/audit/verdict.h"

#include "base/array.h"
#include "base/error.h"

#include <inttypes.h>

typedef struct Mismatch {
  uint64_t unit, fingerprint; // of the recount
  uint128 sum;
  bool named;
} Mismatch;

// Of two records that conflict, one is wrong whatever the recount gives.
bool verdict_add(Verdict *verdict, const Outcome *recount) {
  Ledger *ledger = verdict->ledger;
  const uint64_t unit = recount->unit, fingerprint = fingerprint_of(ledger->plan, recount, 0);
  if (!unit_set_has(&verdict->sampled, unit))
    return true;
  pthread_mutex_lock(&verdict->lock);
  if (unit_set_has(&verdict->waiting, unit)) {
    unit_set_remove(&verdict->waiting, unit);
    verdict->recounted++;
    verdict->recounted_cost += plan_stratum(ledger->plan, unit).unit_cost;
  }
  bool kept = true;
  if (ledger->conflict_count > 0 ||
      fingerprints_meet(&ledger->fingerprints, unit, fingerprint) != SEEN_ALIKE) {
    Mismatch *all = with_room_after(verdict->mismatches, verdict->mismatch_count,
                                    &verdict->mismatch_room, sizeof *all);
    if ((kept = all != NULL)) {
      verdict->mismatches = all;
      all[verdict->mismatch_count++] =
          (Mismatch){unit, fingerprint, sum_of_subtotals(ledger->plan, recount), false};
    }
  }
  pthread_mutex_unlock(&verdict->lock);
  return kept;
}

static int compare_units(const void *first, const void *second) {
  const uint64_t a = ((const Mismatch *)first)->unit, b = ((const Mismatch *)second)->unit;
  return (a > b) - (a < b);
}

static void name_if_wrong(const Verdict *verdict, const Witness *witness) {
  Mismatch *recount = bsearch(&(Mismatch){.unit = witness->unit}, verdict->mismatches,
                              verdict->mismatch_count, sizeof *recount, compare_units);
  if (!recount || recount->fingerprint == witness->fingerprint)
    return;
  recount->named = true;
  char recorded[NQ_DIGITS], recounted[NQ_DIGITS];
  warn_caller(verdict->options,
              "unit %" PRIu64 " differs: host %s recorded %s (%s, line %" PRIu64
              "), and the recount gives %s%s",
              witness->unit, witness->host, nq_format(to_halves(witness->sum), recorded),
              witness->path, witness->line, nq_format(to_halves(recount->sum), recounted),
              witness->sum == recount->sum ? ", but shared out differently" : "");
}

static bool look_at_record(void *context, const Record *record) {
  const Verdict *verdict = context;
  const Witness witness = witness_of(verdict->ledger->plan, record);
  name_if_wrong(verdict, &witness);
  return false;
}

uint64_t verdict_name_mismatches(Verdict *verdict) {
  if (verdict->mismatch_count == 0)
    return 0;
  Mismatch *all = verdict->mismatches;
  size_t distinct = 1; // a file that was joined to itself has each recount twice
  qsort(all, verdict->mismatch_count, sizeof *all, compare_units);
  for (size_t i = 1; i < verdict->mismatch_count; i++)
    if (all[i].unit != all[distinct - 1].unit)
      all[distinct++] = all[i];
  verdict->mismatch_count = distinct;
  Ledger *ledger = verdict->ledger;
  for (int i = 0; i < ledger->conflict_count; i++)
    name_if_wrong(verdict, &ledger->conflict[i]);
  for (size_t i = 0; i < ledger->files.count && ledger->conflict_count == 0; i++)
    ledger_revisit(ledger, ledger->files.items[i], look_at_record, verdict);
  char digits[NQ_DIGITS];
  for (size_t i = 0; i < distinct; i++)
    if (!all[i].named)
      warn_caller(verdict->options,
                  "unit %" PRIu64 " differs: the recount gives %s, and its record came through a "
                  "pipe, which cannot be read again to name the host",
                  all[i].unit, nq_format(to_halves(all[i].sum), digits));
  return distinct;
}

void verdict_release(Verdict *verdict) {
  free(verdict->sampled.words);
  free(verdict->waiting.words);
  free(verdict->mismatches);
}
