#include "mpi/protocol.h"

#include "base/bits.h"
#include "cli/output.h"
#include "machine/process.h"
#include "run/team.h"

#include <stdlib.h>
#include <string.h>

static int ranks_here = 1, most_sharing = 1; // on this machine, and on any one of this rank's CPUs

// The CPUs that the job has on this machine, however the launcher has bound this rank: asked for
// all, the system gives those of the cpuset.
static int allotted_cpus(void) {
  CpuSet bound, all;
  memset(&all, 0xff, sizeof all);
  if (!get_thread_affinity(&bound) || !set_thread_affinity(&all))
    return 0;
  const bool known = get_thread_affinity(&all);
  set_thread_affinity(&bound);
  return known ? cpu_set_count(&all) : 0;
}

void survey_node(void) {
  MPI_Comm node;
  int rank_here = 0;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_size(node, &ranks_here);
  MPI_Comm_rank(node, &rank_here);
  CpuSet cpus;
  usable_cpus(&cpus);
  static int users[MAX_CPUS];
  for (int cpu = 0; cpu < MAX_CPUS; cpu++)
    users[cpu] = cpu_set_has(&cpus, cpu);
  MPI_Allreduce(MPI_IN_PLACE, users, MAX_CPUS, MPI_INT, MPI_SUM, node);
  MPI_Comm_free(&node);
  int used = 0;
  for (int cpu = 0; cpu < MAX_CPUS; cpu++) {
    used += users[cpu] > 0;
    if (cpu_set_has(&cpus, cpu))
      most_sharing = GREATER(most_sharing, users[cpu]);
  }
  const int allotted = rank_here == 0 ? allotted_cpus() : 0;
  if (used < allotted)
    note("warning: the ranks on this machine are bound to %d of its %d CPUs, and the rest will "
         "idle: try mpirun --bind-to none, or srun --cpus-per-task",
         used, allotted);
}

void fit_to_node(nq_options *options) {
  if (options->memory == 0 && ranks_here > 1)
    options->memory = available_memory("") / (uint64_t)ranks_here;
  if (most_sharing > 1)
    options->bind = NQ_BIND_NONE;
  if (options->threads == 0 && ranks_here > 1 && !getenv("OMP_NUM_THREADS")) {
    CpuSet cpus;
    usable_cpus(&cpus);
    const int own_share = default_threads(&cpus, cgroup_cpu_quota("") / ranks_here);
    options->threads = GREATER(1, LESSER(own_share, cpu_set_count(&cpus) / most_sharing));
  }
}
