#include "run/checkpoint/ledger.h"

#include "base/error.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

enum { RECORDS_A_WATCH = 1 << 14 };

uint64_t fingerprint_of(const Plan *plan, const Outcome *outcome, uint64_t salt) {
  uint64_t hash = scramble(salt ^ scramble(outcome->unit + 1));
  for (int i = 0; i < plan_part(plan, outcome->unit)->width; i++) {
    const nq_uint128 subtotal = to_halves(outcome->yield.counts.value[i]);
    hash = scramble(scramble(hash + subtotal.high) + subtotal.low);
  }
  return hash;
}

uint128 sum_of_subtotals(const Plan *plan, const Outcome *outcome) {
  uint128 sum = 0;
  for (int i = 0; i < plan_part(plan, outcome->unit)->width; i++)
    sum += outcome->yield.counts.value[i];
  return sum;
}

Witness witness_of(const Plan *plan, const Record *record) {
  Witness witness = {.unit = record->outcome.unit,
                     .fingerprint = fingerprint_of(plan, &record->outcome, 0),
                     .sum = sum_of_subtotals(plan, &record->outcome),
                     .path = record->path,
                     .line = record->line};
  memcpy(witness.host, record->run->line.host, sizeof witness.host);
  return witness;
}

// A record whose run line was lost may be from any host, so it goes when any host does.
static bool drop(Ledger *ledger, const RunLine *run) {
  const nq_evidence *evidence = ledger->evidence;
  if (evidence->drop_host_count > 0 && run->id == UNKNOWN_RUN) {
    ledger->orphans++;
    return true;
  }
  bool dropped = false;
  for (size_t i = 0; i < evidence->drop_host_count; i++)
    if (strcmp(run->host, evidence->drop_hosts[i]) == 0)
      dropped = ledger->dropped[i] = true;
  return dropped;
}

// Only a fingerprint is kept of each unit, so naming its first record takes a second reading.
static bool find_first_record(Ledger *ledger, const char *path, uint64_t unit, Witness *first) {
  struct stat facts;
  if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
    return false;
  const nq_options silent = {0};
  Reader reader;
  Record record = {0};
  bool more = reader_open(&reader, path, &silent, NULL) == NQ_OK &&
              reader_match(&reader, ledger->plan, NULL) == NQ_OK;
  bool found = false;
  while (!found && more && reader_next(&reader, ledger->plan, &record, &more, NULL) == NQ_OK)
    found = more && record.outcome.unit == unit && !drop(ledger, &record.run->line) &&
            fingerprint_of(ledger->plan, &record.outcome, 0) == ledger->fingerprints[unit];
  if (found)
    *first = witness_of(ledger->plan, &record);
  reader_close(&reader);
  return found;
}

static void describe_witness(const Witness *witness, nq_error *text) {
  char digits[NQ_DIGITS];
  describe(text, "%s by host %s (%s, line %" PRIu64 ")", nq_format(to_halves(witness->sum), digits),
           witness->host, witness->path, witness->line);
}

static nq_status report_conflict(Ledger *ledger, const Record *record, nq_error *error) {
  const uint64_t unit = record->outcome.unit;
  nq_error earlier = {"otherwise by an earlier record"}, later;
  ledger->conflict[ledger->conflict_count++] = witness_of(ledger->plan, record);
  describe_witness(&ledger->conflict[0], &later);
  for (size_t i = 0; i < ledger->evidence->file_count && ledger->conflict_count == 1; i++)
    if (find_first_record(ledger, ledger->evidence->files[i], unit, &ledger->conflict[1]))
      describe_witness(&ledger->conflict[ledger->conflict_count++], &earlier);
  return fail(error, NQ_MISMATCH,
              "conflict: unit %" PRIu64 " is given as %s and %s%s; an audit of the same files "
              "finds which is wrong",
              unit, later.message, ledger->conflict_count == 2 ? "as " : "", earlier.message);
}

static nq_status take_record(Ledger *ledger, const Record *record, nq_error *error) {
  const uint64_t unit = record->outcome.unit;
  if (!shard_has(ledger->shard, unit, ledger->plan->units) || drop(ledger, &record->run->line))
    return NQ_OK;
  const uint64_t fingerprint = fingerprint_of(ledger->plan, &record->outcome, 0);
  if (unit_set_has(&ledger->done, unit)) {
    ledger->repeats++;
    const bool agrees = !ledger->compares || ledger->fingerprints[unit] == fingerprint;
    return agrees ? NQ_OK : report_conflict(ledger, record, error);
  }
  unit_set_add(&ledger->done, unit);
  if (ledger->compares)
    ledger->fingerprints[unit] = fingerprint;
  sum_add(&ledger->sum, ledger->plan, &record->outcome);
  return ledger->on_new ? ledger->on_new(ledger->context, record, error) : NQ_OK;
}

static bool adopt_plan(Ledger *ledger, const Plan *plan) {
  ledger->plan = plan;
  if (ledger->meter) { // so that it shows nothing as done while the files are read
    ledger->meter->units = plan->units;
    ledger->meter->cost = plan->cost;
  }
  ledger->dropped = calloc(ledger->evidence->drop_host_count + 1, sizeof(bool));
  if (ledger->compares)
    ledger->fingerprints = calloc(plan->units + 1, sizeof(uint64_t));
  return unit_set_make(&ledger->done, plan->units) && ledger->dropped &&
         (ledger->fingerprints || !ledger->compares);
}

nq_status ledger_read(Ledger *ledger, const Plan *plan, Reader *reader, nq_error *error) {
  nq_status status = reader_match(reader, plan, error);
  if (!status && !ledger->plan && !adopt_plan(ledger, plan))
    return out_of_memory(error);
  Record record = {0};
  for (bool found = true; !status && found;) {
    status = reader_next(reader, plan, &record, &found, error);
    if (!status && found)
      status = take_record(ledger, &record, error);
    if (!status && ledger->meter && ++ledger->records % RECORDS_A_WATCH == 0)
      status = meter_watch(ledger->meter, &(Reducer){0}, error);
  }
  ledger->most_shards = GREATER(ledger->most_shards, reader->most_shards);
  return status;
}

static nq_status check_evidence(const nq_evidence *evidence, nq_error *error) {
  if (evidence->file_count == 0 || !evidence->files)
    return fail(error, NQ_INVALID, "no checkpoint was named: give one or more files");
  for (size_t i = 0; i < evidence->file_count; i++)
    if (!evidence->files[i])
      return fail(error, NQ_INVALID, "file %zu has no name", i + 1);
  for (size_t i = 0; i < evidence->drop_host_count; i++)
    if (!evidence->drop_hosts || !evidence->drop_hosts[i])
      return fail(error, NQ_INVALID, "host %zu to drop has no name", i + 1);
  return NQ_OK;
}

nq_status ledger_read_all(Ledger *ledger, Plan *plan, const nq_options *options, nq_error *error) {
  const nq_evidence *evidence = ledger->evidence;
  *plan = (Plan){0};
  nq_status status = check_evidence(evidence, error);
  for (size_t i = 0; !status && i < evidence->file_count; i++) {
    Reader reader;
    status = reader_open(&reader, evidence->files[i], options, error);
    if (!status && i == 0)
      status = plan_make(&reader.question, plan, error);
    if (!status)
      status = ledger_read(ledger, plan, &reader, error);
    reader_close(&reader);
  }
  for (size_t i = 0; !status && i < evidence->drop_host_count; i++)
    if (!ledger->dropped[i])
      warn_caller(options, "no record is from the host '%s' that was to be dropped",
                  evidence->drop_hosts[i]);
  if (!status && ledger->orphans > 0)
    warn_caller(options, "%" PRIu64 " records whose run line is lost are dropped too",
                ledger->orphans);
  return status;
}

void ledger_release(Ledger *ledger) {
  free(ledger->done.words);
  free(ledger->fingerprints);
  free(ledger->dropped);
  ledger->done.words = ledger->fingerprints = NULL;
  ledger->dropped = NULL;
}
