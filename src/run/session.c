#include "run/session.h"

#include "base/clock.h"
#include "base/error.h"

#include <inttypes.h>

enum { MOST_COPIES = 1 << 20 };

static nq_status check_long_run(const nq_options *options, nq_error *error) {
  if ((options->shard || options->shards) &&
      (options->shard < 1 || options->shard > options->shards || options->shards > NQ_MAX_SHARDS))
    return fail(error, NQ_INVALID,
                "bad shard %" PRIu32 "/%" PRIu32 ": give I/K, with 1 <= I <= K <= %d",
                options->shard, options->shards, NQ_MAX_SHARDS);
  if (options->shards && !options->checkpoint)
    return fail(error, NQ_INVALID, "a shard needs a checkpoint, where it keeps its result");
  if (options->checkpoint && !*options->checkpoint)
    return fail(error, NQ_INVALID, "the checkpoint's name is empty");
  if (options->copies > MOST_COPIES || (options->copies > 1 && options->checkpoint))
    return fail(error, NQ_INVALID,
                "bad number of copies %" PRIu64 ": give at most %d, and no checkpoint",
                options->copies, MOST_COPIES);
  return NQ_OK;
}

// A checkpoint's header decides the engine and the versions of its units, unless they were asked
// for.
static void defer_to_header(Question *question, const Question *header) {
  if (question->sequence != header->sequence ||
      question->board.restricted != header->board.restricted)
    return;
  if (question->engine == NQ_ENGINE_AUTO)
    question->engine = header->engine;
  for (int i = 0; i < MOST_PARTS && question->engine == header->engine; i++)
    if (question->unit_versions[i] == 0)
      question->unit_versions[i] = header->unit_versions[i];
}

static nq_status read_checkpoint(Session *session, Question *question, const nq_options *warn_to,
                                 uint32_t *last_run, nq_error *error) {
  Reader reader;
  nq_status status = reader_open(&reader, session->options->checkpoint, warn_to, error);
  if (!status)
    defer_to_header(question, &reader.question);
  if (!status && session->plan.part_count == 0)
    status = plan_make(question, &session->plan, error);
  if (!status)
    status = ledger_read(&session->resumed, &session->plan, &reader, error);
  *last_run = reader.last_run;
  reader_close(&reader);
  return status;
}

static nq_status resume(Session *session, Question *question, uint32_t *last_run, nq_error *error) {
  session->file = (nq_evidence){.files = &session->options->checkpoint, .file_count = 1};
  Ledger fresh = {
      .evidence = &session->file, .shard = session->dealer.shard, .meter = &session->meter};
  session->resumed = fresh;
  nq_status status = read_checkpoint(session, question, session->options, last_run, error);
  if (status || session->resumed.repeats == 0)
    return status;
  // Only files joined by hand repeat a unit, so only they pay for the memory to compare repeats.
  ledger_release(&session->resumed);
  fresh.compares = true;
  session->resumed = fresh;
  return read_checkpoint(session, question, &(nq_options){0}, last_run, error);
}

static nq_status start_journal(Session *session, uint32_t last_run, nq_error *error) {
  const bool resuming = session->journal != NULL;
  if (resuming && session->dealer.units == 0)
    return NQ_OK; // a finished file is left as it is
  run_line_here(&session->run, &session->team, session->dealer.shard);
  nq_status status = resuming
                         ? journal_continue(session->journal, &session->plan, last_run, error)
                         : journal_draft(session->options->checkpoint, session->options->no_lock,
                                         &session->plan, &session->journal, error);
  if (!status)
    status = journal_add_run(session->journal, &session->run, error);
  return status || resuming ? status : journal_publish(session->journal, error);
}

static nq_status start_dealing(Session *session, nq_error *error) {
  Dealer *dealer = &session->dealer;
  const Sum *before = &session->resumed.sum;
  dealer->plan = &session->plan;
  dealer->done = session->resumed.done;
  dealer->done_units = before->units;
  dealer->done_cost = before->cost;
  dealer->copies = GREATER(session->options->copies, 1);
  const nq_status status = dealer_start(dealer, session->team.threads, error);
  session->meter.units_before = before->units;
  session->meter.cost_before = before->cost;
  session->meter.units = before->units + dealer->units;
  session->meter.cost = before->cost + dealer->cost;
  return status;
}

// Everything that can refuse the count comes before anything is written.
nq_status session_open(Session *session, const nq_options *options, nq_error *error) {
  *session = (Session){.options = options, .dealer.shard = {options->shard, options->shards}};
  Question question;
  uint32_t last_run = 0;
  nq_status status = meter_start(&session->meter, options, error);
  if (!status)
    status = check_long_run(options, error);
  if (!status)
    status = question_make(options, &question, error);
  if (!status && options->checkpoint)
    status = journal_lock(options->checkpoint, options->no_lock, &session->journal, error);
  if (!status)
    status = session->journal ? resume(session, &question, &last_run, error)
                              : plan_make(&question, &session->plan, error);
  if (!status)
    status = team_prepare(options, &session->plan, &session->team, error);
  if (!status)
    status = reducer_make(&session->reducer, &session->plan, session->team.threads, error);
  if (!status)
    status = start_dealing(session, error);
  return !status && options->checkpoint ? start_journal(session, last_run, error) : status;
}

static bool take(void *context, Batch *batch) {
  return dealer_take(&((Session *)context)->dealer, batch);
}

nq_status session_put(Session *session, int thread, const Outcome *outcome, uint32_t run,
                      nq_error *error) {
  reducer_add(&session->reducer, thread, outcome);
  return session->journal ? journal_add_record(session->journal, outcome, run, error) : NQ_OK;
}

static nq_status put(void *context, int thread, const Outcome *outcome, nq_error *error) {
  Session *session = context;
  return session_put(session, thread, outcome, session->run.id, error);
}

static nq_status watch(void *context, nq_error *error) {
  Session *session = context;
  nq_status status = session->journal ? journal_tend(session->journal, error) : NQ_OK;
  return status ? status : meter_watch(&session->meter, &session->reducer, error);
}

Job session_job(Session *session) {
  return (Job){&session->plan, &session->team, session->options,
               WORK_COUNT,     take,           put,
               watch,          session,        NULL};
}

static nq_status report(Session *session, nq_status status, nq_result *result, nq_error *error) {
  Sum sum = session->resumed.sum;
  reducer_total(&session->reducer, &sum);
  const bool finished = session->dealer.piles && sum.units == session->meter.units;
  if (finished && status == NQ_INCOMPLETE) // the time ran out just as the last unit ended
    status = NQ_OK;
  if (!finished && status == NQ_OK)
    status =
        fail(error, NQ_MISMATCH, "%" PRIu64 " units came back of %" PRIu64 ", so there is no count",
             sum.units, session->meter.units);
  const nq_status formula =
      sum_report(&sum, &session->plan, !status && !session->options->shards, result, error);
  result->kernel = session->team.tuning.kernel;
  result->threads = session->threads;
  result->seconds = clock_seconds() - session->meter.began;
  return status ? status : formula;
}

nq_status session_close(Session *session, nq_status status, nq_result *result, nq_error *error) {
  // Work that was not saved matters more than why the run was stopping anyway.
  const bool was_sound = status == NQ_OK || status == NQ_INCOMPLETE || status == NQ_CANCELLED;
  const nq_status saved = journal_close(session->journal, was_sound ? error : NULL);
  if (saved && was_sound)
    status = saved;
  if (session->dealer.piles || session->resumed.plan)
    status = report(session, status, result, error);
  dealer_release(&session->dealer);
  ledger_release(&session->resumed);
  reducer_release(&session->reducer);
  team_release(&session->team);
  plan_release(&session->plan);
  return status;
}
