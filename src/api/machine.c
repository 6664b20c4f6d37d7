// The machine, for `info` and for a benchmark's context.
#include "base/error.h"
#include "machine/process.h"
#include "run/team.h"

#include <stdlib.h>
#include <string.h>

#ifndef BUILD_FLAGS
#define BUILD_FLAGS "unknown"
#endif

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "gcc " __VERSION__
#endif

static void read_governor(int cpu, char *governor, int room) {
  char path[96];
  snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%d/cpufreq/scaling_governor", cpu);
  FILE *file = fopen(path, "re");
  if (!file || !fgets(governor, room, file))
    snprintf(governor, (size_t)room, "unknown");
  governor[strcspn(governor, "\n")] = '\0';
  if (file)
    fclose(file);
}

nq_status nq_describe_machine(nq_machine *machine, nq_error *error) {
  if (!machine)
    return refuse_null("the machine", error);
  CpuSet cpus;
  usable_cpus(&cpus);
  Topology topology;
  const nq_status status = topology_load(&cpus, NQ_BIND_SPREAD, &topology, error);
  if (status)
    return status;
  nq_machine facts = topology.facts;
  name_this_host(facts.host, sizeof facts.host);
  read_governor(topology.seats[0].cpu, facts.governor, sizeof facts.governor);
  topology_release(&topology);
  facts.cpu_quota = cgroup_cpu_quota("");
  facts.default_threads = default_threads(&cpus, facts.cpu_quota);
  facts.memory_bytes = available_memory("");
  if (getloadavg(&facts.load, 1) != 1)
    facts.load = 0;
  facts.compiler = COMPILER;
  facts.flags = BUILD_FLAGS;
  *machine = facts;
  return NQ_OK;
}
