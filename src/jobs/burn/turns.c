// A turn is one run of the pool, in which every CPU makes whole passes of one drill.
#include "jobs/burn/burn.h"

#include "base/clock.h"
#include "base/error.h"

#include <inttypes.h>
#include <math.h>
#include <sys/resource.h>

static const double TURN_SECONDS = 1, MOST_ROUNDS_A_PERIOD = 1e6;
static const double SHORTEST_STOP = 0.05;

typedef enum { TURN_RECOUNT, TURN_FIRST_COUNT, TURN_DRILL } Purpose;

typedef struct {
  Burn *burn;
  int drill;
  Purpose purpose;
  double end; // of the clock. Each CPU makes one pass even if that has gone by.
} Turn;

static void judge(Cpu *cpu, const Drill *drill, uint64_t place, uint128 found) {
  cpu->units++;
  if (found == drill->expected[place] || cpu->errors++ > 0)
    return;
  describe(&cpu->first_error, "counted %s in place of %s, in %s unit %" PRIu64 " of n = %d",
           DECIMAL(to_halves(found)), DECIMAL(to_halves(drill->expected[place])),
           nq_engine_name(drill->plan.question.engine), drill->units.units[place],
           drill->plan.question.board.n);
}

static bool take(void *context, Batch *batch) {
  const Turn *turn = context;
  const bool is_first = turn->burn->cpus[batch->thread].turn_units == 0;
  *batch = turn->burn->drills[turn->drill].units;
  return is_first || clock_seconds() < turn->end;
}

static nq_status put(void *context, int thread, const Outcome *outcome, nq_error *error) {
  (void)error;
  const Turn *turn = context;
  const Drill *drill = &turn->burn->drills[turn->drill];
  Cpu *cpu = &turn->burn->cpus[thread];
  const uint64_t place = cpu->turn_units++ % drill->units.count;
  const uint128 found = outcome->yield.counts.value[0];
  if (turn->purpose == TURN_DRILL) {
    judge(cpu, drill, place, found);
    cpu->turn_seconds += outcome->wall_seconds;
  } else {
    (turn->purpose == TURN_RECOUNT ? cpu->recounted : cpu->counted)[place] = found;
  }
  return NQ_OK;
}

// A thread that only waits its turn on a shared CPU is put off against its will. One that is
// stopped or frozen gives the CPU up, as the system counts it.
static void look_for_a_stop(Burn *burn) {
  struct rusage usage = {0};
  getrusage(RUSAGE_THREAD, &usage);
  const double now = clock_seconds(), gap = now - burn->last_look;
  if (gap > SHORTEST_STOP && usage.ru_nvcsw > burn->times_yielded)
    burn->stopped_seconds += gap;
  burn->last_look = now;
  burn->times_yielded = usage.ru_nvcsw;
}

static nq_status watch(void *context, nq_error *error) {
  Burn *burn = context;
  look_for_a_stop(burn);
  return meter_report(&burn->meter, progress_by_time(&burn->meter, burn->options->time_limit),
                      error);
}

static void add_turn(Throughput *throughput, const Cpu *cpu) {
  throughput->units += (double)cpu->turn_units;
  throughput->seconds += cpu->turn_seconds;
}

// A long burn may be killed before its report, so a CPU's first error is told at once.
static void end_turn(const Turn *turn, int seat) {
  Burn *burn = turn->burn;
  Cpu *cpu = &burn->cpus[seat];
  if (turn->purpose == TURN_DRILL) {
    add_turn(&cpu->throughputs[turn->drill], cpu);
    add_turn(&burn->periods[burn->periods_done][turn->drill], cpu);
  }
  cpu->turn_units = 0;
  cpu->turn_seconds = 0;
  cpu->unpinned |= !burn->threads[seat].pinned;
  if (cpu->errors && !cpu->error_told)
    warn_caller(burn->options, "CPU %d %s", burn->topology.seats[seat].cpu,
                cpu->first_error.message);
  cpu->error_told = cpu->errors > 0;
}

static nq_status run_turn(Turn turn, nq_error *error) {
  Burn *burn = turn.burn;
  const Drill *drill = &burn->drills[turn.drill];
  const Job job = {.plan = &drill->plan,
                   .team = &drill->team,
                   .options = &(nq_options){.thread_reports = burn->threads},
                   .work = turn.purpose == TURN_RECOUNT ? WORK_RECOUNT : WORK_COUNT,
                   .source = {.take = take, .context = &turn},
                   .sink = {.put = put, .context = &turn},
                   .watch = {watch, burn}};
  int threads = 0;
  const nq_status status = pool_run(&job, &threads, error);
  for (int seat = 0; seat < threads; seat++)
    end_turn(&turn, seat);
  if (!status && threads < burn->cpu_count)
    return fail(error, NQ_IO_ERROR,
                "OpenMP gave a thread to only %d of the %d CPUs: see OMP_THREAD_LIMIT and "
                "OMP_DYNAMIC",
                threads, burn->cpu_count);
  return status;
}

// Any CPU may be the faulty one, so none is trusted with the expected value. It is the subtotal
// with the most votes among those that both the engine and the plain recount gave somewhere.
// Returns false if there is no such subtotal, or a tie.
static bool elect(const Burn *burn, uint64_t place, uint128 *elected) {
  int most = 0;
  bool tied = false;
  for (int seat = 0; seat < burn->cpu_count && most <= burn->cpu_count; seat++) {
    const uint128 candidate = burn->cpus[seat].recounted[place];
    int counts = 0, recounts = 0;
    for (const Cpu *voter = burn->cpus; voter < burn->cpus + burn->cpu_count; voter++) {
      counts += voter->counted[place] == candidate;
      recounts += voter->recounted[place] == candidate;
    }
    if (counts > 0 && counts + recounts >= most && (most == 0 || candidate != *elected)) {
      tied = counts + recounts == most;
      most = counts + recounts;
      *elected = candidate;
    }
  }
  return most > 0 && !tied;
}

static nq_status agree_on_values(Burn *burn, int index, nq_error *error) {
  Drill *drill = &burn->drills[index];
  nq_status status = run_turn((Turn){burn, index, TURN_RECOUNT, 0}, error);
  if (!status)
    status = run_turn((Turn){burn, index, TURN_FIRST_COUNT, 0}, error);
  for (uint64_t place = 0; place < drill->units.count && !status; place++) {
    if (!elect(burn, place, &drill->expected[place])) {
      const Question *question = &drill->plan.question;
      char whom[32] = "these CPUs";
      if (burn->cpu_count == 1)
        snprintf(whom, sizeof whom, "CPU %d", burn->topology.seats[0].cpu);
      return fail(
          error, NQ_MISMATCH,
          "the %s engine and its plain recount agree on no one subtotal on %s, in unit %" PRIu64
          " of n = %d. Suspect the build as well as the hardware, and run nqueens verify",
          nq_engine_name(question->engine), whom, drill->units.units[place], question->board.n);
    }
    for (Cpu *cpu = burn->cpus; cpu < burn->cpus + burn->cpu_count; cpu++) {
      judge(cpu, drill, place, cpu->recounted[place]);
      judge(cpu, drill, place, cpu->counted[place]);
    }
  }
  return status;
}

nq_status burn_run(Burn *burn, nq_error *error) {
  burn->last_look = clock_seconds();
  nq_status status = NQ_OK;
  for (int drill = 0; drill < DRILLS && !status; drill++)
    status = agree_on_values(burn, drill, error);
  // Each period has as many turns of each drill, so that their speeds compare.
  double end = clock_seconds();
  const double period = (burn->meter.began + burn->options->time_limit - end) / NQ_BURN_PERIODS;
  const double rounds = fmin(ceil(period / DRILLS / TURN_SECONDS), MOST_ROUNDS_A_PERIOD);
  const int turns = DRILLS * (int)fmax(1, rounds);
  while (!status && burn->periods_done < NQ_BURN_PERIODS) {
    for (int turn = 0; turn < turns && !status; turn++) {
      end += period / turns;
      status = run_turn((Turn){burn, turn % DRILLS, TURN_DRILL, end}, error);
    }
    burn->periods_done += !status;
  }
  look_for_a_stop(burn);
  return status;
}
