#include "run/checkpoint/ledger.h"

#include "base/error.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

enum { RECORDS_A_WATCH = 1 << 14 };

uint64_t fingerprint_of(const Plan *plan, const Outcome *outcome, uint64_t salt) {
  uint64_t hash = scramble(salt ^ scramble(outcome->unit + 1));
  for (int i = 0; i < plan_section(plan, outcome->unit)->width; i++) {
    const nq_uint128 subtotal = to_halves(outcome->yield.counts.value[i]);
    hash = scramble(scramble(hash + subtotal.high) + subtotal.low);
  }
  return hash;
}

uint128 sum_of_subtotals(const Plan *plan, const Outcome *outcome) {
  uint128 sum = 0;
  for (int i = 0; i < plan_section(plan, outcome->unit)->width; i++)
    sum += outcome->yield.counts.value[i];
  return sum;
}

Witness witness_of(const Plan *plan, const Record *record) {
  Witness witness = {.unit = record->outcome.unit,
                     .fingerprint = fingerprint_of(plan, &record->outcome, 0),
                     .sum = sum_of_subtotals(plan, &record->outcome),
                     .path = record->path,
                     .line = record->line};
  memcpy(witness.host, record->run->host, sizeof witness.host);
  return witness;
}

// A record whose run line was lost may be from any host, so it goes when any host does.
bool ledger_drops(Ledger *ledger, const RunLine *run) {
  if (ledger->evidence.drop_host_count > 0 && run->id == UNKNOWN_RUN) {
    ledger->orphans++;
    return true;
  }
  bool dropped = false;
  for (size_t i = 0; i < ledger->evidence.drop_host_count; i++)
    if (strcmp(run->host, ledger->evidence.drop_hosts[i]) == 0)
      dropped = ledger->dropped[i] = true;
  return dropped;
}

void ledger_revisit(Ledger *ledger, RecordVisitor *visit, void *context) {
  const nq_options silent = {0};
  nq_status status = NQ_OK;
  for (size_t i = 0; i < ledger->evidence.file_count && status != NQ_CANCELLED; i++) {
    struct stat facts;
    if (stat(ledger->evidence.files[i], &facts) != 0 || !S_ISREG(facts.st_mode))
      continue;
    CheckpointReader reader;
    if (reader_open(&reader, ledger->evidence.files[i], &silent, NULL) == NQ_OK && !reader.blank &&
        !reader.is_audit && reader_match(&reader, ledger->plan, NULL) == NQ_OK)
      status = reader_visit(&reader, ledger->plan, visit, context, NULL);
    reader_close(&reader);
  }
}

// Only a fingerprint is kept of each unit, so naming its first record takes a second reading.
static nq_status note_if_first(void *context, const Record *record, nq_error *error) {
  (void)error;
  Ledger *ledger = context;
  const uint64_t unit = record->outcome.unit;
  if (unit != ledger->conflict[0].unit || ledger_drops(ledger, record->run) ||
      fingerprints_meet(&ledger->fingerprints, unit,
                        fingerprint_of(ledger->plan, &record->outcome, 0)) != SEEN_ALIKE)
    return NQ_OK;
  ledger->conflict[ledger->conflict_count++] = witness_of(ledger->plan, record);
  return NQ_CANCELLED;
}

static void describe_witness(const Witness *witness, nq_error *text) {
  describe(text, "%s by host %s (%s, line %" PRIu64 ")", DECIMAL(to_halves(witness->sum)),
           witness->host, witness->path, witness->line);
}

static nq_status report_conflict(Ledger *ledger, const Record *record, nq_error *error) {
  const uint64_t unit = record->outcome.unit;
  nq_error earlier = {"otherwise by an earlier record"}, later;
  ledger->conflict[ledger->conflict_count++] = witness_of(ledger->plan, record);
  describe_witness(&ledger->conflict[0], &later);
  ledger_revisit(ledger, note_if_first, ledger);
  if (ledger->conflict_count == 2)
    describe_witness(&ledger->conflict[1], &earlier);
  return fail(error, NQ_MISMATCH,
              "conflict: unit %" PRIu64 " is given as %s and %s%s; an audit of the same files "
              "finds which is wrong",
              unit, later.message, ledger->conflict_count == 2 ? "as " : "", earlier.message);
}

static Sighting meet(Ledger *ledger, const Outcome *outcome) {
  if (ledger->compares)
    return fingerprints_meet(&ledger->fingerprints, outcome->unit,
                             fingerprint_of(ledger->plan, outcome, 0));
  const bool known = unit_set_has(&ledger->done, outcome->unit);
  unit_set_add(&ledger->done, outcome->unit);
  return known ? SEEN_ALIKE : SEEN_FIRST;
}

static nq_status take_record(void *context, const Record *record, nq_error *error) {
  Ledger *ledger = context;
  const Outcome *outcome = &record->outcome;
  const bool watches = ledger->meter && ++ledger->records % RECORDS_A_WATCH == 0;
  const nq_status status = watches ? meter_watch(ledger->meter, UNKNOWN_PROGRESS, error) : NQ_OK;
  if (status || !portion_has(ledger->portion, outcome->unit, ledger->plan->units) ||
      ledger_drops(ledger, record->run))
    return status;
  if (ledger->compares)
    fingerprints_expect(&ledger->fingerprints, outcome->unit);
  const uint64_t digest[2] = {fingerprint_of(ledger->plan, outcome, 1),
                              fingerprint_of(ledger->plan, outcome, 2)};
  const double cost = plan_stratum(ledger->plan, outcome->unit).unit_cost;
  const Sighting seen = meet(ledger, outcome);
  if (seen == SEEN_NO_MEMORY)
    return out_of_memory(error);
  if (seen == SEEN_OTHERWISE && !ledger->bears_conflicts)
    return report_conflict(ledger, record, error);
  if (seen == SEEN_OTHERWISE && ledger->conflict_count == 0) {
    nq_error conflict;
    report_conflict(ledger, record, &conflict);
    warn_caller(ledger->reader->options, "%s", conflict.message);
  }
  if (seen == SEEN_FIRST) {
    sum_add(&ledger->sum, ledger->plan, outcome, cost);
    ledger->digest[0] += digest[0];
    ledger->digest[1] += digest[1];
  } else {
    ledger->repeats++;
  }
  return ledger->on_record ? ledger->on_record(ledger->context, record, seen == SEEN_FIRST, error)
                           : NQ_OK;
}

bool ledger_adopt(Ledger *ledger, const Plan *plan) {
  ledger->plan = plan;
  ledger->dropped = calloc(ledger->evidence.drop_host_count + 1, sizeof(bool));
  return ledger->dropped &&
         (ledger->compares ? fingerprints_make(&ledger->fingerprints, plan->units)
                           : unit_set_make(&ledger->done, plan->units));
}

nq_status ledger_read(Ledger *ledger, const Plan *plan, CheckpointReader *reader, nq_error *error) {
  nq_status status = reader_match(reader, plan, error);
  if (!status && !ledger->plan && !ledger_adopt(ledger, plan))
    return out_of_memory(error);
  ledger->reader = reader;
  return status ? status : reader_visit(reader, plan, take_record, ledger, error);
}

void ledger_digest(const Ledger *ledger, char digest[DIGEST_BYTES]) {
  const uint64_t question = plan_crc(ledger->plan);
  snprintf(digest, DIGEST_BYTES, "%016" PRIx64 "%016" PRIx64,
           scramble(ledger->digest[0] + question), scramble(ledger->digest[1] + question));
}

void ledger_release(Ledger *ledger) {
  fingerprints_release(&ledger->fingerprints);
  free(ledger->done.words);
  free(ledger->dropped);
}
