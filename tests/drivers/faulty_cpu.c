// The command line on CPUs that the environment bends. Every unit takes a made-up millisecond.
//
//   WRONG_CPU=1      what is counted on that CPU, as the system numbers it, comes out one too high
//   WRONG_THREAD=5   the same for a thread, where the topology is made up; -1 for all of them
//   ENGINE=bitmask   but only in that engine
//   METHOD=recount   or only by that method: count or recount
//   RECOUNT_ERROR=1  how far out a wrong recount is; by default two
//   ONCE_IN_TURN=9   or only once, in that run of the pool, from 0
//   SLOW_THREAD=2    that thread's units take a quarter longer
//   SLOW_FROM=14     from that run of the pool, everyone's take twice as long
//   NO_PINNING=1     the system refuses to pin a thread
//   HOST=name        the machine has that name
#include "cli/cli.h"
#include "run/pool.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

nq_status __real_pool_run(const Job *job, int *threads, nq_error *error);
nq_status __wrap_pool_run(const Job *job, int *threads, nq_error *error);
int __real_sched_setaffinity(pid_t thread, size_t bytes, const cpu_set_t *cpus);
int __wrap_sched_setaffinity(pid_t thread, size_t bytes, const cpu_set_t *cpus);
int __real_gethostname(char *name, size_t room);
int __wrap_gethostname(char *name, size_t room);

static const Job *real_job;
static long turn = -1;
static bool struck;

static long setting(const char *name, long otherwise) {
  const char *text = getenv(name);
  return text ? strtol(text, NULL, 10) : otherwise;
}

static bool allows(const char *name, const char *value) {
  const char *text = getenv(name);
  return !text || strcmp(text, value) == 0;
}

static bool strikes(int thread) {
  const long wrong_thread = setting("WRONG_THREAD", -2), only_turn = setting("ONCE_IN_TURN", -1);
  if (setting("WRONG_CPU", -2) != sched_getcpu() && wrong_thread != thread && wrong_thread != -1)
    return false;
  if (only_turn < 0)
    return allows("ENGINE", nq_engine_name(real_job->plan->question.engine)) &&
           allows("METHOD", is_recount(real_job->work) ? "recount" : "count");
  const bool now = only_turn == turn && !struck;
  struck |= now;
  return now;
}

static nq_status bent_put(void *context, int thread, const Outcome *outcome, nq_error *error) {
  Outcome bent = *outcome;
  bent.yield.counts.value[0] +=
      strikes(thread) ? (is_recount(real_job->work) ? (unsigned)setting("RECOUNT_ERROR", 2) : 1)
                      : 0;
  bent.wall_seconds = 1e-3 * (thread == setting("SLOW_THREAD", -1) ? 1.25 : 1) *
                      (turn >= setting("SLOW_FROM", turn + 1) ? 2 : 1);
  return real_job->sink.put(context, thread, &bent, error);
}

nq_status __wrap_pool_run(const Job *job, int *threads, nq_error *error) {
  Job bent = *job;
  bent.sink.put = bent_put;
  real_job = job;
  turn++;
  return __real_pool_run(&bent, threads, error);
}

int __wrap_sched_setaffinity(pid_t thread, size_t bytes, const cpu_set_t *cpus) {
  return setting("NO_PINNING", 0) ? -1 : __real_sched_setaffinity(thread, bytes, cpus);
}

int __wrap_gethostname(char *name, size_t room) {
  const char *host = getenv("HOST");
  return host ? snprintf(name, room, "%s", host) < 0 : __real_gethostname(name, room);
}

int main(int argc, char **argv) {
  return cli_main(argc, argv, nq_count, nq_audit);
}
