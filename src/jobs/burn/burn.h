// A burn-in. Every usable CPU counts the same few units over and over, a drill of each engine in
// turn, and every subtotal is compared with the one that was agreed at the start.
#ifndef JOBS_BURN_BURN_H
#define JOBS_BURN_BURN_H

#include "base/bits.h"
#include "run/meter.h"
#include "run/pool.h"

enum { DRILL_BITMASK, DRILL_CHECKERBOARD, DRILLS };
enum { MOST_DRILL_UNITS = 64 };

// One engine's units. Counting each of them once is a pass.
typedef struct {
  Plan plan;
  Team team; // its topology is the burn's
  Batch units;
  uint128 expected[MOST_DRILL_UNITS];
} Drill;

// Whole passes of one drill.
typedef struct {
  double units, seconds;
} Throughput;

// What one CPU has done. While the threads run, only its own thread touches it.
typedef struct {
  _Alignas(CACHE_LINE) uint64_t units;
  uint64_t errors;
  nq_error first_error;
  bool error_told;
  bool unpinned; // in some turn, so that its results may be another CPU's
  Throughput throughputs[DRILLS];
  uint64_t turn_units; // in the present turn
  double turn_seconds;
  // Its subtotals of the drill whose expected values are being agreed.
  uint128 counted[MOST_DRILL_UNITS], recounted[MOST_DRILL_UNITS];
} Cpu;

typedef struct {
  const nq_options *options;
  Meter meter;
  double last_look, stopped_seconds; // for which the process was stopped, as far as that look
  long times_yielded;
  Topology topology;
  Cpu *cpus;                 // one for each seat
  nq_thread_report *threads; // likewise, of the last turn
  int cpu_count;
  Drill drills[DRILLS];
  Throughput periods[NQ_BURN_PERIODS][DRILLS]; // of all the CPUs together
  int periods_done;
} Burn;

// turns.c: agrees on the expected values, and then drills until the time limit. A CPU that
// miscounts is noted, and is no failure here.
nq_status burn_run(Burn *burn, nq_error *error);

// findings.c
nq_cpu_report burn_report_cpu(const Burn *burn, int seat);
nq_burn_report burn_report(const Burn *burn);
// Gives the burn's status, from that of burn_run. A miscount matters more than why it stopped.
nq_status burn_verdict(const Burn *burn, nq_status status, nq_error *error);

#endif
