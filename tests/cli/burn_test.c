// tests/drivers/faulty_cpu.c plants the faults, and makes up every unit's time.
#include "support/shell.h"

#include "nqueens.h"

#include <hwloc.h>
#include <sched.h>

// So short a limit gives each of the 20 turns one pass. Four turns come before them.
#define BURN " faulty_cpu burn --time-limit 0.001s "
#define THREE_CPUS "HWLOC_SYNTHETIC='core:3 pu:1' "

// The last two CPUs that this process may use. They are the same if it has only one.
static void find_cpus(int *other, int *last) {
  cpu_set_t usable;
  cr_assert_eq(sched_getaffinity(0, sizeof usable, &usable), 0);
  *other = *last = -1;
  for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
    if (CPU_ISSET((size_t)cpu, &usable)) {
      *other = *last < 0 ? cpu : *last;
      *last = cpu;
    }
  }
}

static json_t *cpu_of(json_t *report, size_t index) {
  return json_array_get(json_object_get(report, "cpus"), index);
}

static json_t *report_of(Run run, int code) {
  cr_assert_eq(run.code, code, "%s gave %d: %s", run.command, run.code, run.err);
  run.code = 0;
  return output_json(run);
}

Test(burn, a_sound_machine_passes_on_each_cpu_that_it_may_use) {
  int other = 0, last = 0;
  find_cpus(&other, &last);
  json_t *report =
      report_of(shell("taskset -c %d nqueens burn --time-limit 0.1s --format json", last), 0);
  cr_expect(json_is_true(json_object_get(report, "passed")));
  cr_assert_eq(json_array_size(json_object_get(report, "cpus")), 1);
  cr_expect_eq(number_at(cpu_of(report, 0), "cpu"), last);
  cr_expect_eq(number_at(cpu_of(report, 0), "errors"), 0);
  cr_expect_gt(number_at(cpu_of(report, 0), "units"), 0);
  cr_expect_gt(number_at(cpu_of(report, 0), "bitmask_speed"), 0);
  cr_expect_gt(number_at(cpu_of(report, 0), "checkerboard_speed"), 0);
}

Test(burn, it_names_the_cpu_that_miscounts, .timeout = 120) {
  int cpus[2];
  find_cpus(&cpus[0], &cpus[1]);
  if (cpus[0] == cpus[1])
    cr_skip_test("it takes two CPUs");
  // The first CPU is the calling thread's, and is wrong from the start even in the plain recount.
  const char *const faults[] = {"ENGINE=bitmask", "ENGINE=checkerboard METHOD=count "
                                                  "OMP_PROC_BIND=primary"};
  for (size_t i = 0; i < 2; i++) {
    const Run run = shell("%s WRONG_CPU=%d taskset -c %d,%d" BURN "--format json", faults[i],
                          cpus[i], cpus[0], cpus[1]);
    char verdict[64];
    snprintf(verdict, sizeof verdict, "WRONG COUNT on CPU %d\n", cpus[i]);
    expect_saying(run, 1, verdict);
    expect_saying(run, 1, i ? "in checkerboard unit" : "in bitmask unit");
    json_t *report = report_of(run, 1);
    cr_expect(json_is_false(json_object_get(report, "passed")));
    cr_expect_gt(number_at(cpu_of(report, i), "errors"), 0);
    cr_expect_eq(number_at(cpu_of(report, 1 - i), "errors"), 0);
  }
}

Test(burn, one_late_miscount_fails_it_and_a_lag_and_a_sag_are_named, .timeout = 120) {
  const Run run =
      shell(THREE_CPUS "WRONG_THREAD=1 ONCE_IN_TURN=23 SLOW_THREAD=2 SLOW_FROM=14" BURN);
  expect_saying(run, 1, "WRONG COUNT on CPU 1\n");
  expect_saying(run, 1, "NOT PASSED: 1 of ");
  expect_saying(run, 1, "100.0%  MISCOUNTS\n");
  expect_saying(run, 1, " 80.0%  lags\n");
  expect_saying(run, 1, "lagging           CPU 2\n");
  expect_saying(run, 1, " 100% 100% 100% 100% 100% 50% 50% 50% 50% 50%\n");
  expect_saying(run, 1, "the speed sagged by 50.0%\n");
}

// CPUs 0 and 1 share a core. CPU 2 has one to itself, and takes the second thread.
Test(burn, a_cpu_is_compared_with_its_own_kind_alone, .timeout = 120) {
  hwloc_topology_t machine;
  hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
  cr_assert(cpus && !hwloc_bitmap_set_range(cpus, 0, 2) && !hwloc_topology_init(&machine));
  cr_assert(!hwloc_topology_set_synthetic(machine, "core:2 pu:2") &&
            !hwloc_topology_load(machine) && !hwloc_topology_restrict(machine, cpus, 0) &&
            !hwloc_topology_export_xml(machine, scratch("three.xml"), 0));
  hwloc_bitmap_free(cpus);
  hwloc_topology_destroy(machine);
  const Run run = shell("HWLOC_XMLFILE=three.xml SLOW_THREAD=1" BURN);
  expect_saying(run, 0, "800.0  100.0%\n");
  expect_saying(run, 0, "lagging           none\n");
  expect_saying(run, 0, "the speed held\n");
}

Test(burn, a_fault_on_every_cpu_is_caught_by_the_plain_recount) {
  expect_saying(shell(THREE_CPUS "WRONG_THREAD=-1 METHOD=count" BURN), 1,
                "the bitmask engine and its plain recount agree on no one subtotal");
}

Test(burn, a_tied_vote_blames_no_cpu) {
  const Run run = shell("HWLOC_SYNTHETIC='core:2 pu:1' WRONG_THREAD=0 RECOUNT_ERROR=1" BURN);
  expect_saying(run, 1, "agree on no one subtotal");
  cr_expect_null(strstr(run.out, "MISCOUNTS"));
}

Test(burn, a_cpu_that_it_cannot_reach_does_not_pass) {
  int other = 0, last = 0;
  find_cpus(&other, &last);
  expect_saying(shell(THREE_CPUS "OMP_THREAD_LIMIT=1" BURN), 3, "only 1 of the 3 CPUs");
  expect_saying(shell("NO_PINNING=1 taskset -c %d" BURN, last), 3, "no thread could be pinned");
}

// The first sign of progress shows that the burn has begun.
Test(burn, one_that_was_stopped_for_most_of_its_time_is_incomplete, .timeout = 120) {
  const Run run =
      shell("nqueens burn --time-limit 1s --progress 2> err & "
            "until grep -q elapsed err; do sleep 0.01; done; "
            "kill -STOP $!; sleep 4; kill -CONT $!; wait $!; code=$?; cat err >&2; exit $code");
  expect_saying(run, 4, "its process was stopped for");
  cr_expect_null(strstr(run.out, "the speed held"));
}

static int stop_at_once(const nq_progress *progress, void *context) {
  *(double *)context = progress->seconds + progress->seconds_left;
  return 1;
}

Test(burn, the_library_burns_for_ten_minutes_unless_cancelled) {
  double length = 0;
  nq_options options = NQ_INIT(nq_options);
  nq_burn_report report = NQ_INIT(nq_burn_report);
  options.on_progress = stop_at_once;
  options.context = &length;
  cr_expect_eq(nq_burn(&options, NULL, &report, NULL), NQ_CANCELLED);
  cr_expect_float_eq(length, 600, 0.5);
  cr_expect_geq(report.cpus, 1);
  options.time_limit = -1;
  cr_expect_eq(nq_burn(&options, NULL, &report, NULL), NQ_INVALID);
}

Test(burn, refusals) {
  expect_refusal(shell("nqueens burn 10m"), 2, "--time-limit");
  expect_refusal(shell("nqueens burn --time-limit 0"), 2, "above 0");
  expect_refusal(shell("nqueens burn --memory 1K"), 3, "memory");
}
