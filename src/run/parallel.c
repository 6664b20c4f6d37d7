#include "run/pool.h"

#include "base/error.h"
#include "machine/process.h"
#include "run/team.h"

nq_status parallel_run(void (*step)(void *context, int index), void *context, int count,
                       int threads, nq_error *error) {
  if (threads < 0 || threads > NQ_MAX_THREADS)
    return fail(error, NQ_INVALID, "bad thread count %d: it must be from 1 to %d", threads,
                NQ_MAX_THREADS);
  CpuSet cpus;
  usable_cpus(&cpus);
#pragma omp parallel num_threads(threads ? threads : default_threads(&cpus, cgroup_cpu_quota("")))
#pragma omp for schedule(dynamic)
  for (int index = 0; index < count; index++)
    step(context, index);
  return NQ_OK;
}
