#include "run/count.h"

#include "base/clock.h"
#include "base/error.h"
#include "run/checkpoint/ledger.h"
#include "run/dealer.h"

#include <inttypes.h>

enum { MOST_COPIES = 1 << 20 };

typedef struct {
  Session session;
  Dealer dealer;
  nq_evidence file; // the checkpoint, as its ledger takes it
  Ledger resumed;   // what it held
} Count;

static bool take(Session *session, Batch *batch) {
  return dealer_take(&((Count *)session)->dealer, batch);
}

static void add_workers(Session *session, int workers) {
  dealer_add_workers(&((Count *)session)->dealer, workers);
}

static const Source DEALER = {.take = take, .add_workers = add_workers};

static nq_status check_options(const nq_options *options, nq_error *error) {
  if (options->shards && !options->checkpoint)
    return fail(error, NQ_INVALID, "a shard needs a checkpoint, where it keeps its result");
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

// Only files joined by hand repeat a unit, so only they pay for the memory to compare repeats.
static nq_status compare_repeats(Count *count, nq_error *error) {
  Session *session = &count->session;
  Ledger ledger = {.evidence = &count->file,
                   .shard = session->shard,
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

static nq_status resume(Count *count, Question *question, nq_error *error) {
  Session *session = &count->session;
  if (session->saved.is_audit)
    return fail(error, NQ_INVALID, "%s is an audit's checkpoint, not a count's",
                session->saved.path);
  count->file = (nq_evidence){.files = &session->options->checkpoint, .file_count = 1};
  count->resumed =
      (Ledger){.evidence = &count->file, .shard = session->shard, .meter = &session->meter};
  defer_to_header(question, &session->saved.question);
  nq_status status = plan_make(question, &session->plan, error);
  if (!status)
    status = ledger_read(&count->resumed, &session->plan, &session->saved, error);
  return status || count->resumed.repeats == 0 ? status : compare_repeats(count, error);
}

static nq_status start_dealing(Count *count, nq_error *error) {
  Session *session = &count->session;
  const Sum *before = &count->resumed.sum;
  Dealer *dealer = &count->dealer;
  *dealer = (Dealer){.plan = &session->plan,
                     .shard = session->shard,
                     .done = count->resumed.done,
                     .done_units = before->units,
                     .done_cost = before->cost,
                     .copies = GREATER(session->options->copies, 1)};
  const nq_status status = dealer_start(dealer, 1, error);
  session->meter.units_before = before->units;
  session->meter.cost_before = before->cost;
  session->meter.units = before->units + dealer->units;
  session->meter.cost = before->cost + dealer->cost;
  return status;
}

// What Sum.roll comes to if each of the shard's units is there as often as it should be.
static uint64_t full_roll(const Dealer *dealer) {
  const uint64_t units = dealer->plan->units;
  uint64_t roll = 0;
  for (uint64_t unit = 0; unit < units;)
    if (shard_has(dealer->shard, unit, units))
      roll += roll_mark(unit++);
    else
      unit = shard_next_run(dealer->shard, unit, units);
  return roll * dealer->copies;
}

static nq_status report(const Count *count, nq_status status, nq_result *result, nq_error *error) {
  const Session *session = &count->session;
  Sum sum = count->resumed.sum;
  reducer_total(&session->reducer, &sum);
  const bool finished = count->dealer.piles && sum.units == session->meter.units;
  if (finished && status == NQ_INCOMPLETE) // the time ran out just as the last unit ended
    status = NQ_OK;
  if (!status && !finished)
    status =
        fail(error, NQ_MISMATCH, "%" PRIu64 " units came back of %" PRIu64 ", so there is no count",
             sum.units, session->meter.units);
  if (!status && sum.roll != full_roll(&count->dealer))
    status = fail(error, NQ_MISMATCH,
                  "some unit came back twice and another not at all, so there is no count");
  const nq_status formula =
      sum_report(&sum, &session->plan, !status && !session->options->shards, result, error);
  result->kernel = session->team.tuning.kernel;
  result->threads = session->threads;
  result->seconds = clock_seconds() - session->meter.began;
  return status ? status : formula;
}

nq_status count_with(const Runner *runner, const nq_options *options, nq_result *result,
                     nq_error *error) {
  Count count = {0};
  Session *session = &count.session;
  Question question;
  nq_status status = check_options(options, error);
  if (!status)
    status = question_make(options, &question, error);
  if (!status)
    status = session_open(session, options, &DEALER, error);
  if (!status)
    status = session->saved.blank ? plan_make(&question, &session->plan, error)
                                  : resume(&count, &question, error);
  if (!status)
    status = start_dealing(&count, error);
  if (!status)
    status = session_run(session, runner, NULL, error);
  status = session_close(session, status, error);
  if (count.dealer.piles || count.resumed.plan)
    status = report(&count, status, result, error);
  dealer_release(&count.dealer);
  ledger_release(&count.resumed);
  session_release(session);
  return status;
}
