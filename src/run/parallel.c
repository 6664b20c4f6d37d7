#include "run/pool.h"

#include "base/error.h"
#include "machine/process.h"
#include "run/team.h"

#include <omp.h>
#include <stdatomic.h>

static void take_steps(const Steps *steps, _Atomic uint64_t *next, uint64_t end, nq_status *status,
                       nq_error *error) {
  for (uint64_t index = (*next)++; index < end; index = (*next)++) {
    if (omp_get_thread_num() == 0 && (*status = steps->watch(steps->context, error)))
      *next = end;
    else
      steps->step(steps->context, index);
  }
}

nq_status parallel_run(const Steps *steps, uint64_t first, uint64_t end, int threads,
                       nq_error *error) {
  if (threads < 0 || threads > NQ_MAX_THREADS)
    return fail(error, NQ_INVALID, "bad thread count %d: it must be from 1 to %d", threads,
                NQ_MAX_THREADS);
  CpuSet cpus;
  usable_cpus(&cpus);
  _Atomic uint64_t next = first;
  nq_status status = NQ_OK;
#pragma omp parallel num_threads(threads ? threads : default_threads(&cpus, cgroup_cpu_quota("")))
  take_steps(steps, &next, end, &status, error);
  return status;
}
