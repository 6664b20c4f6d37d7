#include "run/session.h"

#include "base/error.h"

#include <inttypes.h>
#include <math.h>

static nq_status check_options(const nq_options *options, nq_error *error) {
  if ((options->shard || options->shards) &&
      (options->shard < 1 || options->shard > options->shards || options->shards > NQ_MAX_SHARDS))
    return fail(error, NQ_INVALID,
                "bad shard %" PRIu32 "/%" PRIu32 ": give I/K, with 1 <= I <= K <= %d",
                options->shard, options->shards, NQ_MAX_SHARDS);
  if (options->checkpoint && !*options->checkpoint)
    return fail(error, NQ_INVALID, "the checkpoint's name is empty");
  return NQ_OK;
}

nq_status session_open(Session *session, const nq_options *options, const Source *source,
                       nq_error *error) {
  *session = (Session){.options = options,
                       .source = source,
                       .shard = {options->shard, options->shards},
                       .saved.blank = true};
  nq_status status = meter_start(&session->meter, options, error);
  if (!status)
    status = check_options(options, error);
  if (status || !options->checkpoint)
    return status;
  status = journal_open(options->checkpoint, options->no_lock, &session->journal, error);
  return status ? status : journal_read(session->journal, &session->saved, options, error);
}

static bool take(void *context, Batch *batch) {
  Session *session = context;
  return session->source->take(session, batch);
}

static nq_status put_for_run(Session *session, int thread, const Outcome *outcome, uint32_t run,
                             nq_error *error) {
  reducer_add(&session->reducer, thread, outcome);
  if (session->source->note)
    session->source->note(session, outcome);
  return session->journal ? journal_add_record(session->journal, outcome, run, error) : NQ_OK;
}

static nq_status put(void *context, int thread, const Outcome *outcome, nq_error *error) {
  Session *session = context;
  return put_for_run(session, thread, outcome, session->run.id, error);
}

nq_status session_put_remote(Session *session, const Outcome *outcome, uint32_t run,
                             nq_error *error) {
  return put_for_run(session, session->team.threads, outcome, run, error);
}

void session_hold_remote(Session *session, double cost) {
  reducer_hold(&session->reducer, session->team.threads, cost);
}

static void advance(void *context, int thread, uint64_t unit, double share, double seconds) {
  reducer_advance(&((Session *)context)->reducer, thread, unit, share, seconds);
}

static nq_status watch(void *context, nq_error *error) {
  Session *session = context;
  if (session->source->tend)
    session->source->tend(session);
  nq_status status = session->run.id ? journal_tend(session->journal, error) : NQ_OK;
  return status ? status : meter_watch(&session->meter, &session->reducer, error);
}

Job session_job(Session *session) {
  return (Job){.plan = &session->plan,
               .team = &session->team,
               .options = session->options,
               .work = session->work,
               .take = take,
               .put = put,
               .watch = watch,
               .context = session,
               .advance = advance};
}

nq_status team_for_work(const nq_options *options, const Plan *plan, Work work, Team *team,
                        nq_error *error) {
  if (work != WORK_RECOUNT)
    return team_prepare(options, plan, team, error);
  const nq_status status = team_make(options, plan, team, error);
  team->tuning.kernel = NQ_KERNEL_SCALAR;
  return status;
}

static nq_status start_journal(Session *session, const AuditTerms *terms, nq_error *error) {
  run_line_here(&session->run, &session->team, session->shard);
  nq_status status = journal_start(session->journal, &session->plan, terms, &session->saved, error);
  if (!status)
    status = journal_add_run(session->journal, &session->run, error);
  return status ? status : journal_publish(session->journal, error);
}

// Running the same again would get no further, so the caller needs to know what would.
static void explain_no_progress(const Session *session, nq_error *error) {
  const Meter *meter = &session->meter;
  double measured = 0;
  for (int thread = 0; thread < session->reducer.threads; thread++)
    measured = fmax(measured, session->reducer.shares[thread].unit_seconds);
  const double guessed =
      (meter->cost - meter->cost_before) / (double)(meter->units - meter->units_before);
  const double seconds = measured > 0 ? measured : fmax(guessed, meter_work_seconds(meter));
  const nq_error cause = *error;
  describe(error, "%s before any unit finished (one needs %s %.*f s)", cause.message,
           measured > 0 ? "about" : "at a guess", seconds < 10 ? 2 : 0, fmax(seconds, 0.01));
}

nq_status session_run(Session *session, const Runner *runner, const AuditTerms *terms,
                      nq_error *error) {
  const nq_options *options = session->options;
  const bool has_work = session->meter.units > session->meter.units_before;
  // A finished checkpoint is left as it is, and needs neither memory nor other machines.
  const bool finished = !has_work && !session->saved.blank;
  nq_status status =
      finished ? team_make(options, &session->plan, &session->team, error)
               : team_for_work(options, &session->plan, session->work, &session->team, error);
  if (!status)
    status = reducer_make(&session->reducer, &session->plan, session->team.threads + 1, error);
  if (!status && session->journal && !finished)
    status = start_journal(session, terms, error);
  if (status)
    return status;
  session->source->add_workers(session, session->team.threads - 1);
  meter_begin_work(&session->meter);
  const Job job = session_job(session);
  status = runner && !finished ? runner->run(session, runner->context, error)
                               : pool_run(&job, &session->threads, error);
  if (status == NQ_INCOMPLETE && error && has_work && !reducer_progress(&session->reducer).units)
    explain_no_progress(session, error);
  return status;
}

nq_status session_close(Session *session, nq_status status, nq_error *error) {
  reader_close(&session->saved);
  return journal_close(session->journal, status, error);
}

void session_release(Session *session) {
  reducer_release(&session->reducer);
  team_release(&session->team);
  plan_release(&session->plan);
}
