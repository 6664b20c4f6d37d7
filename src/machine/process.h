// What neither hwloc nor OpenMP tells of this process: its host, and the limits that a container or
// a batch system puts on it. `root` goes before every path: "" but for a folder in tests.
#ifndef MACHINE_PROCESS_H
#define MACHINE_PROCESS_H

#include <sched.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// CPUs' worth of time: the least over this process's cgroup and its ancestors. 0 if unlimited.
double cgroup_cpu_quota(const char *root);

// The bytes still to be had: the least of the free memory and the room in each of those cgroups.
uint64_t available_memory(const char *root);

#define UNKNOWN_HOST "unknown"

// NQUEENS_HOST, or else the system's name for this machine.
void name_this_host(char *name, size_t room);

// ---- Affinity: sets of CPUs, by the system's numbers, and the calling thread's affinity. These
// are system calls and cost microseconds, where loading the topology costs more than counting a
// small board.

enum { MAX_CPUS = 8192 };

typedef struct {
  cpu_set_t mask[MAX_CPUS / CPU_SETSIZE];
} CpuSet;

static inline void cpu_set_add(CpuSet *set, int cpu) {
  CPU_SET_S((size_t)cpu, sizeof set->mask, set->mask);
}

static inline bool cpu_set_has(const CpuSet *set, int cpu) {
  return CPU_ISSET_S((size_t)cpu, sizeof set->mask, set->mask);
}

static inline int cpu_set_count(const CpuSet *set) {
  return CPU_COUNT_S(sizeof set->mask, set->mask);
}

static inline bool get_thread_affinity(CpuSet *set) {
  return sched_getaffinity(0, sizeof set->mask, set->mask) == 0;
}

static inline bool set_thread_affinity(const CpuSet *set) {
  return sched_setaffinity(0, sizeof set->mask, set->mask) == 0;
}

#endif
