// How many threads count, where they sit, and how each is tuned.
#ifndef RUN_TEAM_H
#define RUN_TEAM_H

#include "machine/topology.h"
#include "run/plan.h"

typedef struct {
  int threads;
  int cpus;          // that they may use, within any quota
  bool pinned;       // thread t takes seat t, round and round
  Topology topology; // loaded only for a count that is long enough to gain from it
  Tuning tuning;
  uint64_t memory_bytes; // a bound on what the whole team uses
} Team;

// The CPUs that this process may use. Where OpenMP binds threads it has pinned the caller already,
// so they come from its places.
void usable_cpus(CpuSet *cpus);

// The first number of OMP_NUM_THREADS, or 0 unless that is a sound list.
int threads_from_environment(void);

// That if there is one, else the usable CPUs, within the cgroup's quota.
int default_threads(const CpuSet *cpus, double quota);

// What each of so many threads has of the caches, if they take the first seats.
size_t cache_share(const Topology *topology, int threads);

// The team may be released whether or not this succeeds.
nq_status team_make(const nq_options *options, const Plan *plan, Team *team, nq_error *error);
void team_release(Team *team);

// team_make, for a team that will run the plan's kernels. It also shares the options' memory among
// the threads, or among as many as it holds, and before a long count it runs the self-test.
// NQ_NO_MEMORY says how much the plan needs.
nq_status team_prepare(const nq_options *options, const Plan *plan, Team *team, nq_error *error);

// NULL unless the team is pinned.
const Seat *team_seat(const Team *team, int thread);

// self_test.c: a guard against a miscompiled kernel or a faulty CPU, before hours are spent.
// If the plan is long, tries the tuning's kernel: by the engine's own self-test, which the threads
// share, and on a few small units beside the scalar kernel. A disagreement is NQ_MISMATCH.
nq_status self_test(const Plan *plan, const Tuning *tuning, int threads, nq_error *error);

#endif
