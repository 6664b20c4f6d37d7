// Simulates the balance of teams larger than this machine.
//
//   simulate ENGINE N [PASSES]
//
// It times every unit of a real count, then replays those times through the real dealer. The
// figures show how evenly the work is shared, and nothing of caches, memory or clocks.
#include "base/error.h"
#include "replay.h"

#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { SHARDS = 16, MOST_PROBES = 512, LEAST_PROBE_STRIDE = 16 };
enum { DEFAULT_PASSES = 3, MOST_PASSES = 100 };

typedef struct {
  Plan plan;
  Team team;
  Dealer dealer;
  int passes;
  double *seconds; // of each unit
  double total, longest;

  // A jump is a batch that does not follow on from the thread's last, whose set-up is then of no
  // use. Probes are units far apart, counted again to find what that costs.
  uint64_t probes;
  atomic_uint_fast64_t next_probe;
  double probe_seconds[MOST_PROBES], jump_seconds[NQ_MAX_N + 1]; // the second by class
} Recording;

// One interruption by the system can outlast many units, and would pass for a very long one.
static void keep_least(double *kept, double seconds) {
  if (*kept == 0 || seconds < *kept)
    *kept = seconds;
}

static bool take_in_order(void *context, Batch *batch) {
  return dealer_take(&((Recording *)context)->dealer, batch);
}

static nq_status put_unit(void *context, int thread, const Outcome *outcome, nq_error *error) {
  (void)thread, (void)error;
  keep_least(&((Recording *)context)->seconds[outcome->unit], outcome->seconds);
  return NQ_OK;
}

// One unit at random from each of `probes` equal stretches of the plan.
static uint64_t probed_unit(const Recording *recording, uint64_t probe) {
  const uint64_t stride = recording->plan.units / recording->probes;
  return probe * stride + scramble(probe) % stride;
}

static bool take_probe(void *context, Batch *batch) {
  Recording *recording = context;
  const uint64_t probe = atomic_fetch_add(&recording->next_probe, 1);
  if (probe >= recording->probes)
    return false;
  batch->count = 1;
  batch->units[0] = probed_unit(recording, probe);
  return true;
}

static nq_status put_probe(void *context, int thread, const Outcome *outcome, nq_error *error) {
  (void)thread, (void)error;
  Recording *recording = context;
  const uint64_t probe = outcome->unit / (recording->plan.units / recording->probes);
  keep_least(&recording->probe_seconds[probe], outcome->seconds);
  return NQ_OK;
}

static nq_status watch_nothing(void *context, nq_error *error) {
  (void)context, (void)error;
  return NQ_OK;
}

static nq_status time_one_pass(Recording *recording, const nq_options *options, nq_error *error) {
  nq_status status =
      deal_whole_plan(&recording->dealer, &recording->plan, recording->team.threads, error);
  atomic_store(&recording->next_probe, 0);
  Job job = {.plan = &recording->plan,
             .team = &recording->team,
             .options = options,
             .work = WORK_COUNT,
             .take = take_in_order,
             .put = put_unit,
             .watch = watch_nothing,
             .context = recording};
  int threads = 0;
  if (!status)
    status = pool_run(&job, &threads, error);
  dealer_release(&recording->dealer);
  job.take = take_probe;
  job.put = put_probe;
  return status ? status : pool_run(&job, &threads, error);
}

static nq_status time_units(Recording *recording, const nq_options *options, nq_error *error) {
  const uint64_t units = recording->plan.units;
  recording->probes = GREATER(1, LESSER(MOST_PROBES, units / LEAST_PROBE_STRIDE));
  recording->seconds = calloc(units, sizeof(double));
  nq_status status = recording->seconds ? NQ_OK : out_of_memory(error);
  for (int pass = 0; pass < recording->passes && !status; pass++)
    status = time_one_pass(recording, options, error);
  if (status)
    return status;
  for (uint64_t unit = 0; unit < units; unit++) {
    recording->total += recording->seconds[unit];
    recording->longest = fmax(recording->longest, recording->seconds[unit]);
  }
  double extra[NQ_MAX_N + 1] = {0}, probes[NQ_MAX_N + 1] = {0};
  for (uint64_t probe = 0; probe < recording->probes; probe++) {
    const uint64_t unit = probed_unit(recording, probe);
    const int kind = class_of_unit(&recording->plan, unit);
    extra[kind] += recording->probe_seconds[probe] - recording->seconds[unit];
    recording->jump_seconds[kind] = fmax(0, extra[kind] / ++probes[kind]);
  }
  return NQ_OK;
}

static nq_status record(Recording *recording, const nq_options *options, nq_error *error) {
  Question question;
  nq_status status = question_make(options, &question, error);
  if (!status)
    status = plan_make(&question, &recording->plan, error);
  if (!status && recording->plan.units == 0)
    return fail(error, NQ_INVALID, "n = %d has no units to time", options->n);
  if (!status)
    status = team_prepare(options, &recording->plan, &recording->team, error);
  return status ? status : time_units(recording, options, error);
}

// How far the least even shard's time is from its fair share, as a fraction of that share.
static double shard_departure(const Recording *recording) {
  double seconds[SHARDS] = {0}, departure = 0;
  for (uint64_t unit = 0; unit < recording->plan.units; unit++)
    seconds[shard_of(unit, recording->plan.units, SHARDS) - 1] += recording->seconds[unit];
  for (int shard = 0; shard < SHARDS; shard++)
    departure = fmax(departure, fabs(seconds[shard] * SHARDS / recording->total - 1));
  return departure;
}

static nq_status print_report(const Recording *recording, nq_error *error) {
  const Question *question = &recording->plan.question;
  const double total = recording->total;
  printf("Measured: %s, n = %d, kernel %s, a team of %d, best of %d\n",
         nq_engine_name(question->engine), question->board.n,
         nq_kernel_name(recording->team.tuning.kernel), recording->team.threads, recording->passes);
  printf("  units         %" PRIu64 ", in %.3f core seconds\n", recording->plan.units, total);
  printf("  longest unit  %.3f ms, %.4f%% of the whole\n", 1e3 * recording->longest,
         100 * recording->longest / total);
  for (int kind = 0; kind <= NQ_MAX_N; kind++) {
    if (kind == 0 && !recording->plan.parts[0].engine->class_of)
      printf("  a jump        %.3f ms\n", 1e3 * recording->jump_seconds[kind]);
    else if (recording->jump_seconds[kind] > 0)
      printf("  a jump        %.3f ms with %d heavy queens\n", 1e3 * recording->jump_seconds[kind],
             kind);
  }
  printf("  %d shards     at most %.2f%% from even\n", SHARDS, 100 * shard_departure(recording));
  printf("\nSimulated: balance only, with no caches, memory or clocks\n");
  printf("workers     seconds  speedup  efficiency     jumps  efficiency with jumps\n");
  for (int workers = 1; workers <= MOST_WORKERS; workers *= 2) {
    const Replay plain = replay(&recording->plan, recording->seconds, workers, NULL);
    const Replay charged =
        replay(&recording->plan, recording->seconds, workers, recording->jump_seconds);
    if (plain.status || charged.status)
      return out_of_memory(error);
    printf("%7d  %10.4f  %7.1f  %9.1f%%  %8" PRIu64 "  %20.1f%%\n", workers, plain.seconds,
           total / plain.seconds, 100 * total / plain.seconds / workers, charged.jumps,
           100 * total / charged.seconds / workers);
  }
  if (fflush(stdout) != 0 || ferror(stdout))
    return fail(error, NQ_IO_ERROR, "cannot write to standard output");
  return NQ_OK;
}

static bool read_number(const char *text, uint64_t least, uint64_t most, int *number) {
  nq_uint128 value;
  if (nq_parse(text, &value) != NQ_OK || value.high || value.low < least || value.low > most)
    return false;
  *number = (int)value.low;
  return true;
}

static bool read_engine(const char *text, nq_engine *engine) {
  for (*engine = NQ_ENGINE_AUTO; nq_engine_name(*engine); ++*engine)
    if (strcmp(nq_engine_name(*engine), text) == 0)
      return true;
  return false;
}

int main(int argc, char **argv) {
  nq_options options = NQ_INIT(nq_options);
  Recording recording = {.passes = DEFAULT_PASSES};
  if (argc < 3 || argc > 4 || !read_engine(argv[1], &options.engine) ||
      !read_number(argv[2], 0, NQ_MAX_N, &options.n) ||
      (argc == 4 && !read_number(argv[3], 1, MOST_PASSES, &recording.passes))) {
    fprintf(stderr, "usage: simulate ENGINE N [PASSES], as in 'simulate bitmask 18'\n");
    return 2;
  }
  nq_error error;
  nq_status status = record(&recording, &options, &error);
  if (!status)
    status = print_report(&recording, &error);
  if (status)
    fprintf(stderr, "simulate: %s\n", error.message);
  free(recording.seconds);
  team_release(&recording.team);
  plan_release(&recording.plan);
  return status == NQ_OK ? 0 : status == NQ_INVALID ? 2 : 3;
}
