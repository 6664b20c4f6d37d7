#include "run/session.h"

#include "base/clock.h"
#include "base/error.h"
#include "run/self_test.h"

nq_status session_open(Session *session, const nq_options *options, nq_error *error) {
  *session = (Session){.options = options};
  Question question;
  nq_status status = meter_start(&session->meter, options, error);
  if (!status)
    status = question_make(options, &question, error);
  if (!status)
    status = plan_make(&question, &session->plan, error);
  if (!status)
    status = team_make(options, &session->plan, &session->team, error);
  if (!status)
    status = team_share_memory(&session->team, &session->plan, options->memory, error);
  if (!status)
    status = self_test(&session->plan, &session->team.tuning, error);
  if (!status)
    status = reducer_make(&session->reducer, &session->plan, session->team.threads, error);
  if (status)
    return status;
  Dealer *dealer = &session->dealer;
  dealer->plan = &session->plan;
  dealer->copies = GREATER(options->copies, 1);
  dealer->workers = session->team.threads;
  dealer_start(dealer);
  session->meter.units = dealer->units;
  session->meter.cost = dealer->cost;
  return NQ_OK;
}

static bool take(void *context, Batch *batch) {
  return dealer_take(&((Session *)context)->dealer, batch);
}

static nq_status put(void *context, int thread, const Outcome *outcome, nq_error *error) {
  Session *session = context;
  (void)error;
  reducer_add(&session->reducer, thread, outcome);
  return NQ_OK;
}

static nq_status watch(void *context, nq_error *error) {
  Session *session = context;
  return meter_watch(&session->meter, &session->reducer, error);
}

Job session_job(Session *session) {
  return (Job){&session->plan, &session->team, session->options, WORK_COUNT, take, put,
               watch,          session};
}

nq_status session_close(Session *session, nq_status status, nq_result *result, nq_error *error) {
  if (session->dealer.plan) {
    Sum sum = session->resumed;
    reducer_total(&session->reducer, &sum);
    nq_status finish = sum_report(&sum, &session->plan, !status, result, error);
    status = status ? status : finish;
    result->kernel = session->team.tuning.kernel;
    result->threads = session->threads;
    result->seconds = clock_seconds() - session->meter.began;
  }
  reducer_release(&session->reducer);
  team_release(&session->team);
  plan_release(&session->plan);
  return status;
}
