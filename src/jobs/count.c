// The pipeline, end to end: a session whose units come from the dealer.
#include "jobs/jobs.h"

#include "base/error.h"
#include "run/checkpoint/held_file.h"
#include "run/checkpoint/ledger.h"
#include "run/dealer.h"

#include <inttypes.h>

enum { MOST_COPIES = 1 << 20 };

typedef struct {
  Session session;
  Question question;
  Dealer dealer;
  Ledger passed; // the units that are not to be counted: the checkpoint's, and those to skip
  Sum resumed;   // the former
} Count;

static nq_status check_options(const nq_options *options, nq_error *error) {
  if ((options->shards || options->parts || options->skip_count) && !options->checkpoint)
    return fail(error, NQ_INVALID,
                "%s needs a checkpoint (--checkpoint FILE), where it keeps its result",
                options->shards  ? "a shard"
                : options->parts ? "a part"
                                 : "a count that skips units");
  for (size_t i = 0; i < options->skip_count; i++)
    if (!options->skip || !options->skip[i])
      return fail(error, NQ_INVALID, "file %zu to skip has no name", i + 1);
  if (options->copies > MOST_COPIES || (options->copies > 1 && options->checkpoint))
    return fail(error, NQ_INVALID,
                "bad number of copies %" PRIu64 ": give at most %d, and no checkpoint",
                options->copies, MOST_COPIES);
  return NQ_OK;
}

// The first header decides the engine and the versions of its units, unless they were asked for.
static void defer_to_header(Question *question, const Question *header) {
  if (question->sequence != header->sequence ||
      question->board.restricted != header->board.restricted)
    return;
  if (question->engine == NQ_ENGINE_AUTO)
    question->engine = header->engine;
  for (int i = 0; i < NQ_MAX_PARTS && question->engine == header->engine; i++)
    if (question->unit_versions[i] == 0)
      question->unit_versions[i] = header->unit_versions[i];
}

static nq_status pass_units_of(Count *count, CheckpointReader *reader, nq_error *error) {
  Plan *plan = &count->session.plan;
  if (reader->blank)
    return NQ_OK;
  if (reader->is_audit)
    return fail(error, NQ_INVALID, "%s is an audit's checkpoint, not a count's", reader->path);
  nq_status status = NQ_OK;
  if (plan->section_count == 0) {
    defer_to_header(&count->question, &reader->question);
    status = plan_make(&count->question, plan, error);
  }
  return status ? status : ledger_read(&count->passed, plan, reader, error);
}

// Only files joined by hand repeat a unit, so only they pay for the memory to compare repeats.
static nq_status compare_repeats(Session *session, nq_error *error) {
  Ledger ledger = {.evidence = {.files = &session->options->checkpoint, .file_count = 1},
                   .portion = session->portion,
                   .compares = true,
                   .meter = &session->meter};
  const nq_options silent = {0};
  CheckpointReader reader;
  nq_status status = journal_read(session->journal, &reader, &silent, error);
  if (!status)
    status = ledger_read(&ledger, &session->plan, &reader, error);
  reader_close(&reader);
  ledger_release(&ledger);
  return status;
}

// On SMB a running count keeps readers out. Not skipping its units can only repeat some work.
static nq_status skip_file(Count *count, const char *path, nq_error *error) {
  CheckpointReader reader;
  nq_status status = reader_open(&reader, path, count->session.options, error);
  if (!status) {
    status = pass_units_of(count, &reader, error);
  } else if (status == NQ_IO_ERROR && hold_on(fileno(reader.lines.stream)) == HOLD_TAKEN) {
    warn_caller(count->session.options,
                "%s cannot be read while it is locked, so it is not skipped", path);
    status = NQ_OK;
  }
  reader_close(&reader);
  return status;
}

static nq_status make_plan_from_files(Count *count, nq_error *error) {
  Session *session = &count->session;
  const nq_options *options = session->options;
  count->passed = (Ledger){.portion = session->portion, .meter = &session->meter};
  nq_status status = pass_units_of(count, &session->saved, error);
  count->resumed = count->passed.sum;
  if (!status && count->passed.repeats > 0)
    status = compare_repeats(session, error);
  for (size_t i = 0; i < options->skip_count && !status; i++)
    status = skip_file(count, options->skip[i], error);
  return status || session->plan.section_count ? status
                                               : plan_make(&count->question, &session->plan, error);
}

static nq_status start_dealing(Count *count, nq_error *error) {
  Session *session = &count->session;
  Dealer *dealer = &count->dealer;
  *dealer = (Dealer){.plan = &session->plan,
                     .portion = session->portion,
                     .done = count->passed.done,
                     .done_units = count->passed.sum.units,
                     .done_cost = count->passed.sum.cost,
                     .copies = GREATER(session->options->copies, 1)};
  const nq_status status = dealer_start(dealer, 1, error);
  session->before = (Load){count->resumed.units, count->resumed.cost};
  session->to_do = (Load){dealer->units, dealer->cost};
  return status;
}

// What Sum.roll comes to if each of the portion's units is there as often as it should be.
static uint64_t full_roll(const Dealer *dealer) {
  const uint64_t units = dealer->plan->units;
  uint64_t roll = 0;
  for (uint64_t unit = 0; (unit = portion_next(dealer->portion, unit, units, units)) < units;
       unit++)
    roll += roll_mark(unit);
  return roll * dealer->copies;
}

static nq_status report(const Count *count, nq_status status, nq_result *result, nq_error *error) {
  const Session *session = &count->session;
  const nq_options *options = session->options;
  Sum sum = count->resumed;
  reducer_total(&session->reducer, &sum);
  const Load asked = {session->before.units + session->to_do.units,
                      session->before.cost + session->to_do.cost};
  const bool finished = count->dealer.piles && sum.units == asked.units;
  if (finished && status == NQ_INCOMPLETE) // the time ran out just as the last unit ended
    status = NQ_OK;
  if (!status && !finished)
    status =
        fail(error, NQ_MISMATCH, "%" PRIu64 " units came back of %" PRIu64 ", so there is no count",
             sum.units, asked.units);
  const uint64_t skipped_roll = count->passed.sum.roll - count->resumed.roll;
  if (!status && sum.roll + skipped_roll != full_roll(&count->dealer))
    status = fail(error, NQ_MISMATCH,
                  "some unit came back twice and another not at all, so there is no count");
  const bool whole =
      !options->shards && !options->parts && count->passed.sum.units == count->resumed.units;
  const nq_status formula = sum_report(&sum, &session->plan, !status && whole, result, error);
  result->kernel = session->team.tuning.kernel;
  result->threads = session->threads;
  result->shard_fraction = finished ? 1 : asked.cost > 0 ? sum.cost / asked.cost : 0;
  result->seconds = meter_seconds(&session->meter);
  return status ? status : formula;
}

nq_status count_with(const Runner *runner, const nq_options *options, nq_result *result,
                     nq_error *error) {
  *result = (nq_result){0};
  Count count = {0};
  Session *session = &count.session;
  nq_status status = check_options(options, error);
  if (!status)
    status = question_make(options, &count.question, error);
  if (!status)
    status = session_open(session, options,
                          (Source){dealer_take, dealer_add_workers, &count.dealer}, error);
  if (!status)
    status = make_plan_from_files(&count, error);
  if (!status)
    status = start_dealing(&count, error);
  if (!status)
    status = session_run(session, runner, NULL, error);
  status = session_close(session, status, error);
  if (count.dealer.piles || count.passed.plan)
    status = report(&count, status, result, error);
  dealer_release(&count.dealer);
  ledger_release(&count.passed);
  session_release(session);
  return status;
}
