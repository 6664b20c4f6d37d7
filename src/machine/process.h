// What neither hwloc nor OpenMP tells of this process: its host, and the limits that a container or
// a batch system puts on it. `root` goes before every path: "" but for a folder in tests.
#ifndef MACHINE_PROCESS_H
#define MACHINE_PROCESS_H

#include <stddef.h>
#include <stdint.h>

// CPUs' worth of time: the least over this process's cgroup and its ancestors. 0 if unlimited.
double cgroup_cpu_quota(const char *root);

// The bytes still to be had: the least of the free memory and the room in each of those cgroups.
uint64_t available_memory(const char *root);

#define UNKNOWN_HOST "unknown"

// NQUEENS_HOST, or else the system's name for this machine.
void name_this_host(char *name, size_t room);

#endif
