// The pipeline, end to end: splitter, pool, kernel, reducer.
#include "api/sized.h"
#include "run/session.h"

const char *nq_version(void) {
  return NQ_VERSION;
}

nq_status nq_count(const nq_options *options, nq_result *result, nq_error *error) {
  nq_options given;
  nq_status status = sized_read(&given, sizeof given, options, "nq_options", error);
  if (!status)
    status = sized_check(result, "nq_result", error);
  if (status)
    return status;
  Session session;
  status = session_open(&session, &given, error);
  if (!status) {
    const Job job = session_job(&session);
    status = pool_run(&job, &session.threads, error);
  }
  nq_result found = {0};
  status = session_close(&session, status, &found, error);
  sized_write(result, &found, sizeof found);
  return status;
}
