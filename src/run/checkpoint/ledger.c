#include "run/checkpoint/ledger.h"

#include "base/error.h"

#include <inttypes.h>
#include <string.h>

uint64_t fingerprint_of(const Plan *plan, const Outcome *outcome, uint64_t salt) {
  uint64_t hash = scramble(salt ^ scramble(outcome->unit + 1));
  for (int i = 0; i < plan_part(plan, outcome->unit)->width; i++) {
    const nq_uint128 subtotal = to_halves(outcome->yield.counts.value[i]);
    hash = scramble(scramble(hash + subtotal.high) + subtotal.low);
  }
  return hash;
}

// A record whose run line was lost may be from any host, so it goes when any host does.
static bool is_dropped(const nq_evidence *evidence, const RunLine *run) {
  for (size_t i = 0; evidence && i < evidence->drop_host_count; i++)
    if (run->id == UNKNOWN_RUN || strcmp(run->host, evidence->drop_hosts[i]) == 0)
      return true;
  return false;
}

static nq_status take_record(Ledger *ledger, const Record *record, nq_error *error) {
  const uint64_t unit = record->outcome.unit;
  if (!shard_has(ledger->shard, unit, ledger->plan->units))
    return NQ_OK;
  if (is_dropped(ledger->evidence, &record->run->line)) {
    ledger->dropped++;
    return NQ_OK;
  }
  const uint64_t fingerprint = fingerprint_of(ledger->plan, &record->outcome, 0);
  if (unit_set_has(&ledger->done, unit)) {
    ledger->repeats++;
    if (!ledger->compares || ledger->fingerprints[unit] == fingerprint)
      return NQ_OK;
    return fail(error, NQ_MISMATCH,
                "conflict: %s, line %" PRIu64 " (host %s) gives unit %" PRIu64
                " another subtotal than an earlier record; audit each file to find the wrong one",
                record->path, record->line, record->run->line.host, unit);
  }
  unit_set_add(&ledger->done, unit);
  if (ledger->compares)
    ledger->fingerprints[unit] = fingerprint;
  sum_add(&ledger->sum, ledger->plan, &record->outcome);
  return ledger->on_new ? ledger->on_new(ledger->context, record, error) : NQ_OK;
}

nq_status ledger_read(Ledger *ledger, const Plan *plan, Reader *reader, nq_error *error) {
  nq_status status = reader_match(reader, plan, error);
  if (!status && !ledger->plan) {
    ledger->plan = plan;
    if (!unit_set_make(&ledger->done, plan->units) ||
        (ledger->compares && !(ledger->fingerprints = calloc(plan->units + 1, sizeof(uint64_t)))))
      return out_of_memory(error);
  }
  Record record = {0};
  for (bool found = true; !status && found;) {
    status = reader_next(reader, plan, &record, &found, error);
    if (!status && found)
      status = take_record(ledger, &record, error);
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
  if (!status && evidence->drop_host_count > 0 && ledger->dropped == 0)
    warn_caller(options, "no record is from a host that was to be dropped");
  return status;
}

void ledger_release(Ledger *ledger) {
  free(ledger->done.words);
  free(ledger->fingerprints);
  ledger->done.words = ledger->fingerprints = NULL;
}
