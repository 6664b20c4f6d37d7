// Works the pool and the checkpoint hard, for ThreadSanitizer, under which Criterion cannot run.
//
//   races           in an empty folder; must be clean
//   races reducer   plants a fault: every thread adds to the first thread's share
//   races locks     plants a fault: no lock is taken
#include "run/reducer.h"
#include "support/known.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { TEAM = 4 };

static bool one_share, no_locks;

void __real_reducer_add(Reducer *reducer, int thread, const Outcome *outcome);
int __real_pthread_mutex_lock(pthread_mutex_t *lock);
int __real_pthread_mutex_unlock(pthread_mutex_t *lock);

void __wrap_reducer_add(Reducer *reducer, int thread, const Outcome *outcome) {
  __real_reducer_add(reducer, one_share ? 0 : thread, outcome);
}

int __wrap_pthread_mutex_lock(pthread_mutex_t *lock) {
  return no_locks ? 0 : __real_pthread_mutex_lock(lock);
}

int __wrap_pthread_mutex_unlock(pthread_mutex_t *lock) {
  return no_locks ? 0 : __real_pthread_mutex_unlock(lock);
}

static void require(bool holds, const char *what) {
  if (holds)
    return;
  fprintf(stderr, "races: %s went wrong\n", what);
  exit(EXIT_FAILURE);
}

static nq_options asking(int n, nq_engine engine, const char *checkpoint) {
  return (nq_options){.n = n, .engine = engine, .threads = TEAM, .checkpoint = checkpoint};
}

static void *count_rightly(void *options) {
  nq_result result = NQ_INIT(nq_result);
  require(nq_count(options, &result, NULL) == NQ_OK && result.threads == TEAM &&
              result.values[0].low == KNOWN_TOTALS[result.n],
          "a count");
  return NULL;
}

static int cancel_once_begun(const nq_progress *progress, void *context) {
  (void)context;
  return progress->units_done > 0;
}

// The board is far too large to finish, so the journal is tended while the threads write to it.
static void cancel_and_resume(nq_engine engine, int n) {
  nq_options options = asking(n, engine, "cancelled");
  nq_result result = NQ_INIT(nq_result);
  options.on_progress = cancel_once_begun;
  require(nq_count(&options, &result, NULL) == NQ_CANCELLED, "a cancel");
  const uint64_t saved = result.units_done;
  options.on_progress = NULL;
  options.time_limit = 0.5;
  require(nq_count(&options, &result, NULL) == NQ_INCOMPLETE && result.units_done >= saved,
          "resuming");
  remove(options.checkpoint);
}

static void record_and_audit(nq_engine engine) {
  nq_options options = asking(11, engine, "whole");
  count_rightly(&options);
  const nq_evidence evidence = {.files = &options.checkpoint, .file_count = 1, .sample = 64};
  const nq_options auditing = asking(0, NQ_ENGINE_AUTO, NULL);
  nq_audit_report report = NQ_INIT(nq_audit_report);
  require(nq_audit(&evidence, &auditing, &report, NULL) == NQ_OK && report.recounted > 0,
          "an audit");
  remove(options.checkpoint);
}

static void estimate(nq_engine engine) {
  nq_options options = asking(12, engine, NULL);
  nq_forecast forecast = NQ_INIT(nq_forecast);
  require(nq_estimate(&options, &forecast, NULL) == NQ_OK, "an estimate");
}

static void count_from_two_callers(void) {
  nq_options first = asking(12, NQ_ENGINE_BITMASK, NULL);
  nq_options second = asking(12, NQ_ENGINE_CHECKERBOARD, NULL);
  pthread_t other;
  require(pthread_create(&other, NULL, count_rightly, &first) == 0, "starting a thread");
  count_rightly(&second);
  pthread_join(other, NULL);
}

int main(int argc, char **argv) {
  one_share = argc > 1 && strcmp(argv[1], "reducer") == 0;
  no_locks = argc > 1 && strcmp(argv[1], "locks") == 0;
  remove("cancelled"); // a run that was halted leaves these
  remove("whole");
  for (nq_engine engine = NQ_ENGINE_BITMASK; engine <= NQ_ENGINE_CHECKERBOARD; engine++) {
    cancel_and_resume(engine, 19);
    record_and_audit(engine);
    estimate(engine);
  }
  count_from_two_callers();
  puts("races: none");
  return EXIT_SUCCESS;
}
