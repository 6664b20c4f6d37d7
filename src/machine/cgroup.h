// The limits that a container or a batch system puts on this process, which neither hwloc nor the
// OpenMP runtimes read. `root` goes before every path: "" for the real system, a folder in tests.
#ifndef MACHINE_CGROUP_H
#define MACHINE_CGROUP_H

#include <stdint.h>

// CPUs' worth of time: the least over this process's cgroup and its ancestors. 0 if unlimited.
double cgroup_cpu_quota(const char *root);

// The bytes still to be had: the least of the free memory and the room in each of those cgroups.
uint64_t available_memory(const char *root);

#endif
