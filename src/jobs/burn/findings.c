// What a burn's tallies come to: who miscounted, who lagged, and whether the speed held.
#include "jobs/burn/burn.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>

static const double LAGGING_SPEED = 0.9, NOTABLE_SAG = 0.05, SHORTEST_TELLING_STOP = 0.5;
enum { MOST_NAMED = 16 };

static double speed_of(Throughput throughput) {
  return throughput.seconds > 0 ? throughput.units / throughput.seconds : 0;
}

// A CPU that shares its core with a busy sibling is slower than one that has a core to itself.
static bool of_one_kind(const Seat *a, const Seat *b) {
  return a->slowness == b->slowness && a->core_threads == b->core_threads;
}

static int compare_speeds(const void *first, const void *second) {
  const double a = *(const double *)first, b = *(const double *)second;
  return (a > b) - (a < b);
}

// The median of the kind, or the faster of the middle two.
static double usual_speed(const Burn *burn, int seat, int drill) {
  double speeds[NQ_MAX_THREADS];
  int count = 0;
  for (int other = 0; other < burn->cpu_count; other++)
    if (of_one_kind(&burn->topology.seats[seat], &burn->topology.seats[other]))
      speeds[count++] = speed_of(burn->cpus[other].throughputs[drill]);
  qsort(speeds, (size_t)count, sizeof *speeds, compare_speeds);
  return speeds[count / 2];
}

nq_cpu_report burn_report_cpu(const Burn *burn, int seat) {
  const Cpu *cpu = &burn->cpus[seat];
  const Seat *place = &burn->topology.seats[seat];
  double relative = INFINITY;
  for (int drill = 0; drill < DRILLS; drill++) {
    const double speed = speed_of(cpu->throughputs[drill]), usual = usual_speed(burn, seat, drill);
    if (speed > 0 && usual > 0)
      relative = fmin(relative, speed / usual);
  }
  return (nq_cpu_report){.cpu = place->cpu,
                         .socket = place->socket,
                         .core = place->core,
                         .slow_core = place->slowness > 0,
                         .lags = relative < LAGGING_SPEED,
                         .units = cpu->units,
                         .errors = cpu->errors,
                         .bitmask_speed = speed_of(cpu->throughputs[DRILL_BITMASK]),
                         .checkerboard_speed = speed_of(cpu->throughputs[DRILL_CHECKERBOARD]),
                         .relative_speed = isfinite(relative) ? relative : 0};
}

// The geometric mean over the drills, against the first period.
static double period_speed(const Burn *burn, int period) {
  double product = 1;
  for (int drill = 0; drill < DRILLS; drill++)
    product *= speed_of(burn->periods[period][drill]) / speed_of(burn->periods[0][drill]);
  return pow(product, 1.0 / DRILLS);
}

nq_burn_report burn_report(const Burn *burn) {
  nq_burn_report report = {.kernel = burn->drills[0].team.tuning.kernel,
                           .cpus = burn->cpu_count,
                           .period_count = burn->periods_done,
                           .seconds = meter_seconds(&burn->meter)};
  for (const Cpu *cpu = burn->cpus; cpu < burn->cpus + burn->cpu_count; cpu++) {
    report.units += cpu->units;
    report.errors += cpu->errors;
  }
  const int later = report.period_count / 2;
  for (int period = 0; period < report.period_count; period++) {
    report.period_speeds[period] = period_speed(burn, period);
    if (period >= report.period_count - later)
      report.sag += (1 - report.period_speeds[period]) / later;
  }
  report.sagged = report.sag > NOTABLE_SAG;
  return report;
}

// Writes "CPU 3, CPU 7" of those that miscounted, or else were unpinned, and returns whether there
// are any.
static bool name_cpus(const Burn *burn, bool miscounted, nq_error *names) {
  int count = 0;
  char *text = names->message;
  *text = '\0';
  for (int seat = 0; seat < burn->cpu_count; seat++)
    if ((miscounted ? burn->cpus[seat].errors > 0 : burn->cpus[seat].unpinned) &&
        count++ < MOST_NAMED)
      add_text(text, sizeof names->message, "%sCPU %d", count > 1 ? ", " : "",
               burn->topology.seats[seat].cpu);
  if (count > MOST_NAMED)
    add_text(text, sizeof names->message, " and %d more", count - MOST_NAMED);
  return count > 0;
}

nq_status burn_verdict(const Burn *burn, nq_status status, nq_error *error) {
  nq_error faulty, unpinned;
  const bool adrift = name_cpus(burn, false, &unpinned);
  if (name_cpus(burn, true, &faulty))
    return fail(error, NQ_MISMATCH, "WRONG COUNT on %s%s", faulty.message,
                adrift ? ", unless a thread that could not be pinned ran elsewhere" : "");
  if (adrift && !status)
    return fail(error, NQ_IO_ERROR, "the test is not whole: no thread could be pinned to %s",
                unpinned.message);
  const double seconds = burn->last_look - burn->meter.began;
  if (!status && burn->stopped_seconds > GREATER(seconds / 2, SHORTEST_TELLING_STOP))
    return fail(error, NQ_INCOMPLETE,
                "the burn is incomplete: its process was stopped for %.1f of its %.1f s",
                burn->stopped_seconds, seconds);
  return status;
}
