// Where threads sit: on machines that hwloc makes up, and on the real one.
#include "run/pool.h"
#include "support/shell.h"

#include <hwloc.h>
#include <stdlib.h>

// CPUs 2c and 2c + 1 share core c. A cache has 8 cores, a NUMA node 32 and a socket 128.
#define SERVER "pack:2 numa:4 l3:4 core:8 pu:2"

static Topology load(const char *variable, const char *machine, nq_bind bind) {
  cr_assert_eq(setenv(variable, machine, 1), 0);
  Topology topology;
  cr_assert_eq(topology_load(&(CpuSet){0}, bind, &topology, NULL), NQ_OK);
  return topology;
}

// How many groups of `size` neighbouring CPUs the first `threads` seats touch.
static int groups_used(const Topology *topology, int threads, int size) {
  CpuSet groups = {0};
  for (int thread = 0; thread < threads; thread++)
    cpu_set_add(&groups, topology->seats[thread].cpu / size);
  return cpu_set_count(&groups);
}

static void expect_cpus(const Topology *topology, const int *cpus, int count) {
  cr_assert_eq(topology->facts.usable_threads, count);
  for (int thread = 0; thread < count; thread++)
    cr_expect_eq(topology->seats[thread].cpu, cpus[thread], "thread %d is on CPU %d", thread,
                 topology->seats[thread].cpu);
}

Test(placement, spread_takes_sockets_then_nodes_then_caches_then_cores_then_siblings) {
  Topology server = load("HWLOC_SYNTHETIC", SERVER, NQ_BIND_SPREAD);
  cr_assert_eq(server.facts.usable_cores, 256);
  const int cpus_in_a[] = {256, 64, 16, 2, 1};
  for (int i = 0; i < 5; i++)
    cr_expect_eq(groups_used(&server, 512 / cpus_in_a[i], cpus_in_a[i]), 512 / cpus_in_a[i]);
  cr_expect_eq(server.seats[1].socket, 1);
  topology_release(&server);
}

Test(placement, compact_fills_neighbouring_cores_before_any_sibling) {
  Topology server = load("HWLOC_SYNTHETIC", SERVER, NQ_BIND_COMPACT);
  int cpus[512];
  for (int thread = 0; thread < 512; thread++)
    cpus[thread] = thread % 256 * 2 + thread / 256;
  expect_cpus(&server, cpus, 512);
  topology_release(&server);
}

Test(placement, without_core_objects_each_cpu_is_a_core) {
  Topology bare = load("HWLOC_SYNTHETIC", "pack:2 pu:3", NQ_BIND_SPREAD);
  cr_expect_eq(bare.facts.cores, 6);
  cr_expect_eq(bare.facts.usable_cores, 6);
  expect_cpus(&bare, (int[]){0, 3, 1, 4, 2, 5}, 6);
  topology_release(&bare);
}

#if HWLOC_API_VERSION >= 0x20400 // which knows kinds of cores
// Three slow cores of one thread each (CPUs 0, 2, 4), then two fast ones of two (6 to 9).
static void write_hybrid(const char *path) {
  hwloc_topology_t machine;
  hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
  cr_assert(cpus && hwloc_topology_init(&machine) == 0);
  cr_assert(!hwloc_topology_set_synthetic(machine, "pack:1 core:5 pu:2") &&
            !hwloc_topology_load(machine) && !hwloc_bitmap_list_sscanf(cpus, "0,2,4,6-9") &&
            !hwloc_topology_restrict(machine, cpus, 0));
  const char *const kinds[] = {"0,2,4", "6-9"};
  for (int speed = 0; speed < 2; speed++)
    cr_assert(!hwloc_bitmap_list_sscanf(cpus, kinds[speed]) &&
              !hwloc_cpukinds_register(machine, cpus, speed, 0, NULL, 0));
  cr_assert_eq(hwloc_topology_export_xml(machine, path, 0), 0);
  hwloc_bitmap_free(cpus);
  hwloc_topology_destroy(machine);
}

Test(placement, a_hybrid_cpu_gives_fast_cores_then_slow_ones_then_siblings) {
  write_hybrid(scratch("hybrid.xml"));
  for (nq_bind bind = NQ_BIND_SPREAD; bind <= NQ_BIND_COMPACT; bind++) {
    Topology hybrid = load("HWLOC_XMLFILE", scratch("hybrid.xml"), bind);
    cr_expect_eq(hybrid.facts.core_kinds, 2);
    expect_cpus(&hybrid, (int[]){6, 8, 0, 2, 4, 7, 9}, 7);
    topology_release(&hybrid);
  }
}

// The first cache's cores are a little faster than the second's.
Test(placement, kinds_that_differ_by_a_few_percent_are_one) {
  hwloc_topology_t machine;
  hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
  cr_assert(cpus && !hwloc_topology_init(&machine) &&
            !hwloc_topology_set_synthetic(machine, "pack:1 l3:2 core:2 pu:1") &&
            !hwloc_topology_load(machine));
  for (int cpu = 3; cpu >= 0; cpu--) {
    char name[] = "FrequencyMaxMHz", value[16];
    snprintf(value, sizeof value, "%d", 4500 - 25 * cpu);
    cr_assert(!hwloc_bitmap_only(cpus, (unsigned)cpu) &&
              !hwloc_cpukinds_register(machine, cpus, 3 - cpu, 1,
                                       &(struct hwloc_info_s){name, value}, 0));
  }
  cr_assert_eq(hwloc_topology_export_xml(machine, scratch("even.xml"), 0), 0);
  hwloc_bitmap_free(cpus);
  hwloc_topology_destroy(machine);
  Topology even = load("HWLOC_XMLFILE", scratch("even.xml"), NQ_BIND_SPREAD);
  cr_expect_eq(even.facts.core_kinds, 1);
  expect_cpus(&even, (int[]){0, 2, 1, 3}, 4);
  topology_release(&even);
  expect_saying(shell("HWLOC_XMLFILE=even.xml SLOW_THREAD=2 faulty_cpu burn --time-limit 0.001s"),
                0, "lagging           CPU 2\n");
}
#endif

Test(placement, a_threads_share_of_each_cache_follows_the_team) {
  Topology server =
      load("HWLOC_SYNTHETIC", "l3:2(size=33554432) l2:8(size=1048576) core:1 pu:2", NQ_BIND_SPREAD);
  const size_t mebibyte = 1 << 20, cases[][2] = {{2, 66}, {16, 10}, {32, 5}}; // in halves
  for (size_t i = 0; i < 3; i++) {
    const size_t share = cache_share(&server, (int)cases[i][0]);
    cr_expect(2 * share == cases[i][1] * mebibyte, "%zu threads get %zu", cases[i][0], share);
  }
  topology_release(&server);
}

// LLVM's runtime would abort or hang on these.
Test(placement, a_bad_thread_count_never_reaches_the_runtime) {
  expect_output(shell("for count in '' x 0; do OMP_NUM_THREADS=$count nqueens 12 -t 2; done"),
                "14200\n14200\n14200\n");
}

static bool pins(nq_bind bind, int threads) {
  const Plan long_count = {.sections = {{.engine = &bitmask_engine}}, .cost = 1e6};
  Team team;
  cr_assert_eq(team_make(&(nq_options){.threads = threads, .bind = bind}, &long_count, &team, NULL),
               NQ_OK);
  const bool pinned = team_seat(&team, threads - 1) != NULL;
  team_release(&team);
  return pinned;
}

Test(placement, auto_pins_only_a_team_that_takes_every_core) {
  nq_machine real = NQ_INIT(nq_machine);
  cr_assert_eq(nq_describe_machine(&real, NULL), NQ_OK);
  const bool unlimited = !(real.cpu_quota > 0); // under a quota it never pins
  cr_assert_eq(setenv("HWLOC_SYNTHETIC", SERVER, 1), 0);
  cr_expect(!pins(NQ_BIND_AUTO, 255));
  cr_expect_eq(pins(NQ_BIND_AUTO, 256), unlimited);
  cr_expect_eq(pins(NQ_BIND_AUTO, 512), unlimited);
  cr_expect(!pins(NQ_BIND_AUTO, 513));
  cr_expect(pins(NQ_BIND_COMPACT, 3) && pins(NQ_BIND_SPREAD, 600));
  cr_expect(!pins(NQ_BIND_NONE, 256));
}

static size_t cache_of(nq_bind bind, int threads) {
  const Plan long_count = {.sections = {{.engine = &bitmask_engine}}, .cost = 1e6};
  Team team;
  cr_assert_eq(team_make(&(nq_options){.threads = threads, .bind = bind}, &long_count, &team, NULL),
               NQ_OK);
  team_release(&team);
  return team.tuning.cache_bytes;
}

// Ranks that share CPUs are unbound, and a team under a quota never takes every core.
Test(placement, a_team_that_may_have_neighbours_takes_every_cpu_to_be_busy) {
  cr_assert_eq(setenv("HWLOC_SYNTHETIC", "l3:2(size=33554432) l2:8(size=1048576) core:1 pu:2", 1),
               0);
  nq_machine real = {0};
  cr_assert_eq(nq_describe_machine(&real, NULL), NQ_OK);
  const size_t crowded = 5 << 19;
  cr_expect_eq(cache_of(NQ_BIND_AUTO, 2), crowded);
  cr_expect_eq(cache_of(NQ_BIND_NONE, 16), crowded);
  cr_expect_eq(cache_of(NQ_BIND_AUTO, 16), real.cpu_quota > 0 ? crowded : 5 << 20);
  cr_expect_eq(cache_of(NQ_BIND_SPREAD, 2), real.cpu_quota > 0 ? crowded : 33 << 20);
}

Test(placement, a_quota_is_rounded_up_and_yields_to_omp_num_threads) {
  CpuSet cpus = {0};
  for (int cpu = 2000; cpu < 2008; cpu++)
    cpu_set_add(&cpus, cpu);
  cr_assert_eq(unsetenv("OMP_NUM_THREADS"), 0);
  cr_expect_eq(default_threads(&cpus, 0), 8);
  cr_expect_eq(default_threads(&cpus, 0.1), 1);
  cr_expect_eq(default_threads(&cpus, 2.5), 3);
  cr_expect_eq(default_threads(&cpus, 64), 8);
  const struct {
    const char *text;
    int threads;
  } cases[] = {{"12", 12}, {"5,2", 5}, {"99999", NQ_MAX_THREADS}, {"", 3}, {"0", 3}, {"4x", 3}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    cr_assert_eq(setenv("OMP_NUM_THREADS", cases[i].text, 1), 0);
    cr_expect_eq(default_threads(&cpus, 2.5), cases[i].threads, "'%s'", cases[i].text);
  }
}

static void expect_count_to_take(const CpuSet *mask) {
  CpuSet used = {0}, after;
  nq_options options = NQ_INIT(nq_options);
  nq_result result = NQ_INIT(nq_result);
  options.n = 10;
  options.threads = cpu_set_count(mask) + 1;
  options.bind = NQ_BIND_SPREAD;
  static nq_thread_report reports[NQ_MAX_THREADS];
  options.thread_reports = reports;
  cr_assert(set_thread_affinity(mask));
  cr_assert_eq(nq_count(&options, &result, NULL), NQ_OK);
  for (int thread = 0; thread < options.threads; thread++) {
    cr_expect(reports[thread].pinned);
    cpu_set_add(&used, reports[thread].cpu);
  }
  cr_expect_arr_eq(&used, mask, sizeof used);
  cr_assert(get_thread_affinity(&after));
  cr_expect_arr_eq(&after, mask, sizeof after, "the caller's own mask was not restored");
}

Test(placement, real_threads_keep_within_the_inherited_mask) {
  CpuSet all, last = {0};
  cr_assert(get_thread_affinity(&all));
  expect_count_to_take(&all);
  int cpu = MAX_CPUS - 1;
  while (!cpu_set_has(&all, cpu))
    cpu--;
  cpu_set_add(&last, cpu);
  expect_count_to_take(&last);
}

Test(placement, openmp_binding_variables_take_over_with_a_warning) {
  const Run run = shell("OMP_PROC_BIND=close nqueens 10 --bind spread");
  expect_output(run, "724\n");
  expect_saying(run, 0, "OpenMP's own binding variables");
  expect_output(shell("cpu=$(taskset -cp $$ | grep -o '[0-9]*$')\n"
                      "OMP_PLACES=\"{$cpu}\" nqueens info | grep 'default threads'"),
                "default threads   1\n");
}

static bool take_nothing(void *context, Batch *batch) {
  (void)context, (void)batch;
  return false;
}

static void keep_warning(const char *message, void *kept) {
  snprintf(((nq_error *)kept)->message, sizeof(nq_error), "%s", message);
}

Test(placement, a_failure_to_bind_is_only_a_warning) {
  Seat missing = {.cpu = MAX_CPUS - 1};
  const Team team = {.threads = 2,
                     .cpus = 2,
                     .pinned = true,
                     .topology = {.facts.usable_threads = 1, .seats = &missing, .real = true}};
  nq_error warning = {""};
  const nq_options options = {.on_warning = keep_warning, .context = &warning};
  const Job job = {.team = &team, .options = &options, .source.take = take_nothing};
  int threads = 0;
  cr_expect_eq(pool_run(&job, &threads, NULL), NQ_OK);
  cr_expect_str_eq(warning.message, "2 of 2 threads could not be bound to their CPUs");
}
