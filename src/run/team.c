#include "run/team.h"

#include "base/bits.h"
#include "base/error.h"
#include "machine/process.h"
#include "simd/choice.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

// Below this many guessed seconds, loading the topology or starting a large team would take longer
// than the count. Below the second, so would starting even one more thread.
static const double BRIEF_COUNT = 0.05, INSTANT_COUNT = 2e-4;
enum { BRIEF_COUNT_THREADS = 8, MEBIBYTE = 1 << 20 };

const char *nq_bind_name(nq_bind bind) {
  static const char *const names[] = {"auto", "spread", "compact", "none"};
  return (size_t)bind < COUNT_OF(names) ? names[bind] : NULL;
}

static bool openmp_binds(void) {
  return omp_get_proc_bind() != omp_proc_bind_false;
}

void usable_cpus(CpuSet *cpus) {
  *cpus = (CpuSet){0};
  for (int place = 0; openmp_binds() && place < omp_get_num_places(); place++) {
    int ids[MAX_CPUS];
    const int count = omp_get_place_num_procs(place);
    if (count > MAX_CPUS)
      continue;
    omp_get_place_proc_ids(place, ids);
    for (int i = 0; i < count; i++)
      cpu_set_add(cpus, ids[i]);
  }
  if (cpu_set_count(cpus) == 0 && !get_thread_affinity(cpus))
    cpu_set_add(cpus, 0);
}

// The runtimes differ on what they make of a bad list.
int threads_from_environment(void) {
  char *text = getenv("OMP_NUM_THREADS");
  for (long first = 0; text; text++) {
    const long threads = strtol(text, &text, 10);
    first = first ? first : threads;
    text += strspn(text, " ");
    if (threads < 1 || *text != ',')
      return threads < 1 || *text ? 0 : (int)LESSER(first, NQ_MAX_THREADS);
  }
  return 0;
}

static int cpus_within_quota(const CpuSet *cpus, double quota) {
  const int count = LESSER(cpu_set_count(cpus), NQ_MAX_THREADS);
  return quota > 0 && quota < count ? (int)ceil(quota) : count;
}

int default_threads(const CpuSet *cpus, double quota) {
  const int threads = threads_from_environment();
  return threads ? threads : cpus_within_quota(cpus, quota);
}

// The least that any seat of the team has. A CPU that this process may not use is taken to be busy
// with other work, as it is where several jobs or ranks share a node.
size_t cache_share(const Topology *topology, int threads) {
  const Seat *seats = topology->seats;
  const int usable = topology->facts.usable_threads;
  size_t least = 0;
  for (int i = 0; i < LESSER(threads, usable); i++) {
    int l2_sharers = seats[i].l2.threads, l3_sharers = seats[i].l3.threads;
    for (int idle = threads; idle < usable; idle++) {
      l2_sharers -= seats[idle].l2.number == seats[i].l2.number;
      l3_sharers -= seats[idle].l3.number == seats[i].l3.number;
    }
    const size_t l2_bytes = seats[i].l2.bytes / (size_t)GREATER(l2_sharers, 1);
    const size_t all_bytes = l2_bytes + seats[i].l3.bytes / (size_t)GREATER(l3_sharers, 1);
    least = i ? LESSER(least, all_bytes) : all_bytes;
  }
  return least;
}

static void seat_team(const nq_options *options, const CpuSet *cpus, double quota, Team *team) {
  const bool asked = options->bind == NQ_BIND_SPREAD || options->bind == NQ_BIND_COMPACT;
  nq_error cause;
  if (topology_load(cpus, options->bind, &team->topology, &cause) != NQ_OK) {
    warn_caller(options, "threads are left unbound: %s", cause.message);
    return;
  }
  const nq_machine *facts = &team->topology.facts;
  // A team that leaves cores free may share the machine, and two such teams would pin to the same
  // cores. So would two containers under a quota.
  const bool takes_all = team->threads >= facts->usable_cores &&
                         team->threads <= facts->usable_threads && !(quota > 0);
  const bool is_alone = (asked && !(quota > 0)) || (options->bind == NQ_BIND_AUTO && takes_all);
  team->tuning.cache_bytes =
      cache_share(&team->topology, is_alone ? team->threads : facts->usable_threads);
  if (openmp_binds()) {
    if (asked)
      warn_caller(options, "OpenMP's own binding variables are set, so they place the threads");
    return;
  }
  team->pinned =
      facts->usable_threads > 0 && (asked || (options->bind == NQ_BIND_AUTO && takes_all));
}

nq_status team_make(const nq_options *options, const Plan *plan, Team *team, nq_error *error) {
  *team = (Team){.threads = options->threads};
  if (options->threads < 0 || options->threads > NQ_MAX_THREADS)
    return fail(error, NQ_INVALID, "bad thread count %d: it must be from 1 to %d", options->threads,
                NQ_MAX_THREADS);
  if (options->thread_reports && options->threads == 0)
    return fail(error, NQ_INVALID,
                "thread_reports needs the number of threads that it has room for");
  if (!nq_bind_name(options->bind))
    return fail(error, NQ_INVALID, "unknown placement %d", (int)options->bind);
  nq_status status = choose_kernel(options->kernel, &team->tuning.kernel, error);
  if (status)
    return status;
  team->tuning.kernel = plan_kernel(plan, team->tuning.kernel);

  CpuSet cpus;
  usable_cpus(&cpus);
  const double quota = cgroup_cpu_quota("");
  const bool brief = plan->cost < BRIEF_COUNT;
  if (team->threads == 0) {
    team->threads = default_threads(&cpus, quota);
    if (brief && !threads_from_environment())
      team->threads = plan->cost < INSTANT_COUNT ? 1 : LESSER(team->threads, BRIEF_COUNT_THREADS);
  }
  team->cpus = cpus_within_quota(&cpus, quota);
  if (!brief || options->checkpoint || options->bind == NQ_BIND_SPREAD ||
      options->bind == NQ_BIND_COMPACT)
    seat_team(options, &cpus, quota, team);
  return NQ_OK;
}

void team_release(Team *team) {
  topology_release(&team->topology);
}

static nq_status share_memory(Team *team, const Plan *plan, const nq_options *options,
                              nq_error *error) {
  const bool given = options->memory != 0;
  const uint64_t budget = given ? options->memory : available_memory("");
  uint64_t shared = plan->units / 8, least = 0, desired = 0; // a checkpoint takes a bit a unit
  for (const Section *section = plan->sections; section < plan->sections + plan->section_count;
       section++) {
    shared += section->split.shared_bytes;
    least = GREATER(least, section->split.least_bytes);
    desired = GREATER(desired, section->split.desired_bytes);
  }
  if (!options->thread_reports && shared + (uint64_t)team->threads * least > budget)
    team->threads = budget < shared + least ? 1 : (int)((budget - shared) / least);
  const uint64_t threads = (uint64_t)team->threads;
  team->memory_bytes = shared + threads * least;
  team->tuning.memory = least;
  if (team->memory_bytes > budget)
    return fail(error, NQ_NO_MEMORY,
                "n = %d needs %zu MiB of memory on %d thread%s (%zu MiB a thread), but %s %zu MiB",
                plan->question.board.n, divide_up(team->memory_bytes, MEBIBYTE), team->threads,
                threads == 1 ? "" : "s", divide_up(least, MEBIBYTE),
                given ? "its budget is" : "this machine has only", (size_t)(budget / MEBIBYTE));
  team->tuning.memory = LESSER(desired, (budget - shared) / threads);
  team->memory_bytes = shared + threads * team->tuning.memory;
  return NQ_OK;
}

nq_status team_prepare(const nq_options *options, const Plan *plan, Team *team, nq_error *error) {
  nq_status status = team_make(options, plan, team, error);
  const int wanted = team->threads;
  if (!status)
    status = share_memory(team, plan, options, error);
  if (!status && team->threads < wanted) { // a smaller team may sit otherwise
    nq_options fewer = *options;
    fewer.threads = team->threads;
    warn_caller(options, "the memory holds only %d of the %d threads, so the team shrinks",
                team->threads, wanted);
    team_release(team);
    status = team_make(&fewer, plan, team, error);
    if (!status)
      status = share_memory(team, plan, &fewer, error);
  }
  return status ? status : self_test(plan, &team->tuning, team->threads, error);
}

const Seat *team_seat(const Team *team, int thread) {
  return team->pinned ? &team->topology.seats[thread % team->topology.facts.usable_threads] : NULL;
}
