// Finds the CPUs to burn in and the units that they will count, and runs the burn.
#include "jobs/burn/burn.h"

#include "base/error.h"
#include "base/memory.h"
#include "jobs/jobs.h"
#include "machine/process.h"

#include <math.h>

// Large enough for the kernels' usual loops, and small enough for a plain recount at the start.
static const struct {
  nq_engine engine;
  int n;
} BOARDS[DRILLS] = {
    [DRILL_BITMASK] = {NQ_ENGINE_BITMASK, 16}, [DRILL_CHECKERBOARD] = {NQ_ENGINE_CHECKERBOARD, 17}};

static const double DEFAULT_SECONDS = 600;
static const double PASS_COST = 0.004; // guessed seconds
enum { FEWEST_DRILL_UNITS = 4 };

// As many units as a pass has time for, evenly spaced, so that they are of many kinds.
static void choose_units(Drill *drill) {
  const Plan *plan = &drill->plan;
  const double affordable = fmax(FEWEST_DRILL_UNITS, PASS_COST / plan->cost * (double)plan->units);
  const uint64_t count = LESSER(plan->units, (uint64_t)fmin(affordable, MOST_DRILL_UNITS));
  drill->units.count = count;
  for (uint64_t i = 0; i < count; i++)
    drill->units.units[i] = plan->units * (2 * i + 1) / (2 * count);
}

static nq_status prepare_drill(Burn *burn, int index, nq_error *error) {
  Drill *drill = &burn->drills[index];
  const nq_options options = {.n = BOARDS[index].n,
                              .engine = BOARDS[index].engine,
                              .kernel = burn->options->kernel,
                              .threads = burn->cpu_count,
                              .bind = NQ_BIND_NONE,
                              .memory = burn->options->memory,
                              .thread_reports = burn->threads};
  Question question;
  nq_status status = question_make(&options, &question, error);
  if (!status)
    status = plan_make(&question, &drill->plan, error);
  if (!status)
    status = team_prepare(&options, &drill->plan, &drill->team, error);
  team_release(&drill->team);
  if (status)
    return status;
  // A count leaves the placing to OpenMP's variables, but a burn must know each result's CPU.
  drill->team.topology = burn->topology;
  drill->team.pinned = true;
  choose_units(drill);
  return NQ_OK;
}

static void warn_of_conditions(const Burn *burn) {
  const double quota = cgroup_cpu_quota("");
  if (quota > 0 && quota < burn->cpu_count)
    warn_caller(burn->options, "a quota of %.2f CPUs throttles the %d, so they will not get hot",
                quota, burn->cpu_count);
  if (!burn->topology.real)
    warn_caller(burn->options, "the topology is not this machine's, so no thread is really pinned");
}

static nq_status prepare(Burn *burn, nq_error *error) {
  CpuSet usable;
  usable_cpus(&usable);
  nq_status status = topology_load(&usable, NQ_BIND_COMPACT, &burn->topology, error);
  if (status)
    return status;
  const int count = burn->topology.facts.usable_threads;
  if (count < 1)
    return fail(error, NQ_IO_ERROR, "hwloc knows none of the CPUs that this process may use");
  burn->cpus = allocate_zeroed_lines((size_t)count * sizeof(Cpu));
  burn->threads = calloc((size_t)count, sizeof *burn->threads);
  if (!burn->cpus || !burn->threads)
    return out_of_memory(error);
  burn->cpu_count = count;
  warn_of_conditions(burn);
  for (int index = 0; index < DRILLS && !status; index++)
    status = prepare_drill(burn, index, error);
  return status;
}

nq_status burn_in(const nq_options *options, nq_cpu_report *cpus, nq_burn_report *report,
                  nq_error *error) {
  nq_options timed = *options;
  if (timed.time_limit == 0)
    timed.time_limit = DEFAULT_SECONDS;
  Burn burn = {.options = &timed};
  *report = (nq_burn_report){0};
  nq_status status = meter_start(&burn.meter, &timed, error);
  if (!status)
    status = prepare(&burn, error);
  if (!status) {
    status = burn_verdict(&burn, burn_run(&burn, error), error);
    *report = burn_report(&burn);
  }
  for (int seat = 0; cpus && seat < report->cpus; seat++)
    cpus[seat] = burn_report_cpu(&burn, seat);
  for (int index = 0; index < DRILLS; index++)
    plan_release(&burn.drills[index].plan);
  free(burn.cpus);
  free(burn.threads);
  topology_release(&burn.topology);
  return status;
}
