// Sets of CPUs, by the system's numbers, and the calling thread's affinity. These are system calls
// and cost microseconds, where loading the topology costs more than counting a small board.
#ifndef MACHINE_CPU_SET_H
#define MACHINE_CPU_SET_H

#include <sched.h>
#include <stdbool.h>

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
