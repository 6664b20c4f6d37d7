// The library as a guest in another's process.
#include "nqueens.h"
#include "support/known.h"

#include <criterion/criterion.h>
#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>

typedef struct {
  nq_options options;
  pthread_barrier_t *meeting;
  pthread_t thread;
  bool has_met, called_elsewhere;
  nq_status status;
  nq_result result;
} Caller;

// Neither count can end before the other has come as far, so the two calls are sure to overlap.
static int meet(const nq_progress *progress, void *context) {
  (void)progress;
  Caller *caller = context;
  caller->called_elsewhere |= !pthread_equal(caller->thread, pthread_self());
  if (!caller->has_met)
    pthread_barrier_wait(caller->meeting);
  caller->has_met = true;
  return 0;
}

static void *call(void *context) {
  Caller *caller = context;
  caller->thread = pthread_self();
  caller->options.on_progress = meet;
  caller->options.context = caller;
  pthread_barrier_wait(caller->meeting);
  caller->status = nq_count(&caller->options, &caller->result, NULL);
  return NULL;
}

Test(callers, two_threads_count_at_once, .timeout = 120) {
  pthread_barrier_t meeting;
  cr_assert_eq(pthread_barrier_init(&meeting, NULL, 2), 0);
  const nq_engine engines[] = {NQ_ENGINE_BITMASK, NQ_ENGINE_CHECKERBOARD};
  for (int round = 0; round < 4; round++) {
    Caller callers[2];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) {
      callers[i] = (Caller){NQ_INIT(nq_options), &meeting, .result = NQ_INIT(nq_result)};
      callers[i].options.n = 12 + i;
      callers[i].options.threads = 2 + i;
      callers[i].options.engine = engines[round >> i & 1];
      cr_assert_eq(pthread_create(&threads[i], NULL, call, &callers[i]), 0);
    }
    for (int i = 0; i < 2; i++) {
      cr_assert_eq(pthread_join(threads[i], NULL), 0);
      cr_expect_eq(callers[i].status, NQ_OK);
      cr_expect_eq(callers[i].result.values[0].low, KNOWN_TOTALS[12 + i]);
      cr_expect_not(callers[i].called_elsewhere);
    }
  }
  pthread_barrier_destroy(&meeting);
}

Test(callers, each_thread_of_a_parallel_region_may_count) {
  uint64_t counts[3] = {0};
#pragma omp parallel for num_threads(3) default(none) shared(counts)
  for (int i = 0; i < 3; i++) {
    const nq_options options = {.n = 9 + i, .threads = 4};
    nq_result result = NQ_INIT(nq_result);
    if (nq_count(&options, &result, NULL) == NQ_OK)
      counts[i] = result.values[0].low;
  }
  cr_expect_arr_eq(counts, KNOWN_TOTALS + 9, sizeof counts);
}

enum { TEAM = 3 };

// The runtime keeps its threads, so the caller's next region runs on those that the library bound.
static void get_team_affinity(cpu_set_t masks[TEAM]) {
#pragma omp parallel num_threads(TEAM) default(none) shared(masks)
  sched_getaffinity(0, sizeof *masks, &masks[omp_get_thread_num()]);
}

static int cancel(const nq_progress *progress, void *context) {
  (void)progress, (void)context;
  return 1;
}

Test(callers, openmp_settings_affinity_and_signals_stay_as_they_were, .timeout = 120) {
  omp_set_num_threads(5);
  omp_set_max_active_levels(2);
  omp_set_schedule(omp_sched_guided, 7);
  cpu_set_t before[TEAM] = {0}, after[TEAM] = {0};
  get_team_affinity(before);

  nq_thread_report reports[TEAM];
  nq_options options = {.n = 11, .threads = TEAM, .bind = NQ_BIND_SPREAD};
  options.thread_reports = reports;
  nq_result result = NQ_INIT(nq_result);
  cr_assert_eq(nq_count(&options, &result, NULL), NQ_OK);
  for (int thread = 0; thread < TEAM && omp_get_proc_bind() == omp_proc_bind_false; thread++)
    cr_expect(reports[thread].pinned);
  options.n = 21;
  options.engine = NQ_ENGINE_BITMASK;
  options.on_progress = cancel;
  cr_assert_eq(nq_count(&options, &result, NULL), NQ_CANCELLED);

  get_team_affinity(after);
  cr_expect_arr_eq(before, after, sizeof before);
  omp_sched_t schedule = omp_sched_auto;
  int chunk = 0;
  omp_get_schedule(&schedule, &chunk);
  cr_expect(schedule == omp_sched_guided && chunk == 7);
  cr_expect_eq(omp_get_max_threads(), 5);
  cr_expect_eq(omp_get_max_active_levels(), 2);
  cr_expect_not(omp_get_dynamic());
  cr_expect(signal(SIGTERM, SIG_DFL) == SIG_DFL);
}
