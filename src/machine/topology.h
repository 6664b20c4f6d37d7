// The machine as hwloc sees it, and the order in which threads should take its CPUs.
#ifndef MACHINE_TOPOLOGY_H
#define MACHINE_TOPOLOGY_H

#include "machine/process.h"
#include "nqueens.h"

typedef struct {
  int number; // from 0, across the whole machine; -1 if there is none
  uint64_t bytes;
  int threads; // hardware ones that share it, usable or not
} Cache;

// A hardware thread that the process may use.
typedef struct {
  int cpu;          // the system's number
  int socket;       // from 0
  int core;         // from 0, across the whole machine
  int core_threads; // how many usable threads its core has
  int smt_rank;     // 0 for a core's first usable thread
  int slowness;     // 0 for the fastest kind of core
  uint64_t order;
  Cache l2, l3;
} Seat;

typedef struct {
  nq_machine facts; // the fields that hwloc knows
  Seat *seats;      // facts.usable_threads of them, best first
  bool real;        // false for a synthetic topology, where binding means nothing
} Topology;

// Seats come fast cores first and SMT siblings last; in between, `bind` says whether they keep
// together (compact) or take the sockets, NUMA nodes and caches in turn. A real machine's seats are
// limited to `allowed`, since hwloc by itself ignores the mask that the process inherited.
nq_status topology_load(const CpuSet *allowed, nq_bind bind, Topology *topology, nq_error *error);
void topology_release(Topology *topology);

#endif
