#include "run/session.h"

#include "base/clock.h"
#include "base/error.h"

#include <inttypes.h>
#include <math.h>

static nq_status check_shard(const char *name, Shard shard, nq_error *error) {
  if ((shard.index || shard.count) &&
      (shard.index < 1 || shard.index > shard.count || shard.count > NQ_MAX_SHARDS))
    return fail(error, NQ_INVALID,
                "bad %s %" PRIu32 "/%" PRIu32 ": give I/K, with 1 <= I <= K <= %d", name,
                shard.index, shard.count, NQ_MAX_SHARDS);
  return NQ_OK;
}

static nq_status put(void *context, int thread, const Outcome *outcome, nq_error *error) {
  Session *session = context;
  const Sink *observer = &session->observer;
  const nq_status status =
      observer->put ? observer->put(observer->context, thread, outcome, error) : NQ_OK;
  if (status)
    return status;
  reducer_add(&session->reducer, thread, outcome);
  const uint32_t run = outcome->run ? outcome->run : session->run.id;
  return session->journal ? journal_add_record(session->journal, outcome, run, error) : NQ_OK;
}

static void advance(void *context, int thread, uint64_t unit, double share, double seconds) {
  reducer_advance(&((Session *)context)->reducer, thread, unit, share, seconds);
}

// The forecast is the guessed cost of what is left, at the pace of this sitting.
static nq_progress progress_of(const Session *session) {
  const Load before = session->before, to_do = session->to_do;
  const Load done = reducer_progress(&session->reducer);
  const double left = fmax(0, to_do.cost - done.cost),
               spent = clock_seconds() - session->work_began;
  return (nq_progress){.fraction = left > 0 ? 1 - left / (before.cost + to_do.cost) : 1,
                       .seconds_left = done.cost > 0 ? left * spent / done.cost : -1,
                       .units_done = before.units + done.units,
                       .units = before.units + to_do.units,
                       .rough = forecast_is_rough(done.units, to_do.units - done.units)};
}

static nq_status watch(void *context, nq_error *error) {
  Session *session = context;
  Meter *meter = &session->meter;
  const nq_status status = session->run.id ? journal_tend(session->journal, error) : NQ_OK;
  return status ? status
                : meter_watch(meter, meter_is_due(meter) ? progress_of(session) : UNKNOWN_PROGRESS,
                              error);
}

nq_status session_open(Session *session, const nq_options *options, Source source,
                       nq_error *error) {
  *session =
      (Session){.options = options,
                .job = {.plan = &session->plan,
                        .team = &session->team,
                        .options = options,
                        .source = source,
                        .sink = {put, advance, session},
                        .watch = {watch, session}},
                .portion = {{options->shard, options->shards}, {options->part, options->parts}},
                .saved.blank = true};
  nq_status status = meter_start(&session->meter, options, error);
  if (!status)
    status = check_shard("shard", session->portion.shard, error);
  if (!status)
    status = check_shard("part", session->portion.part, error);
  if (status || !options->checkpoint)
    return status;
  if (!*options->checkpoint)
    return fail(error, NQ_INVALID, "the checkpoint's name is empty");
  status = journal_open(options->checkpoint, options->no_lock, &session->journal, error);
  return status ? status : journal_read(session->journal, &session->saved, options, error);
}

static nq_status start_journal(Session *session, const AuditTerms *terms, nq_error *error) {
  run_line_here(&session->run, &session->team, session->portion.shard);
  nq_status status = journal_start(session->journal, &session->plan, terms, &session->saved, error);
  if (!status)
    status = journal_add_run(session->journal, &session->run, error);
  return status ? status : journal_keep(session->journal, error);
}

// Running the same again would get no further, so the caller needs to know what would.
static void explain_no_progress(const Session *session, nq_error *error) {
  double measured = 0;
  for (int thread = 0; thread < session->reducer.threads; thread++)
    measured = fmax(measured, session->reducer.shares[thread].unit_seconds);
  const double guessed = session->to_do.cost / (double)session->to_do.units;
  const double spent = clock_seconds() - session->work_began;
  const double seconds = fmax(measured > 0 ? measured : guessed, spent);
  const nq_error cause = *error;
  describe(error, "%s before any unit finished (one needs %s %.*f s)", cause.message,
           seconds <= spent ? "over"
           : measured > 0   ? "about"
                            : "at a guess",
           seconds < 10 ? 2 : 0, fmax(seconds, 0.01));
}

nq_status session_run(Session *session, const Runner *runner, const AuditTerms *terms,
                      nq_error *error) {
  const nq_options *options = session->options;
  const bool has_work = session->to_do.units > 0;
  // A finished checkpoint is left as it is, and needs neither memory nor other machines.
  const bool finished = !has_work && !session->saved.blank;
  const Job *job = &session->job;
  nq_status status = finished ? team_make(options, &session->plan, &session->team, error)
                              : team_for_work(options, job->plan, job->work, &session->team, error);
  if (!status)
    status = reducer_make(&session->reducer, &session->plan, session->team.threads + 1, error);
  if (!status && session->journal && !finished)
    status = start_journal(session, terms, error);
  if (status)
    return status;
  job->source.add_workers(job->source.context, session->team.threads - 1);
  session->work_began = clock_seconds();
  status = runner && !finished ? runner->run(session, runner->context, error)
                               : pool_run(job, &session->threads, error);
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
