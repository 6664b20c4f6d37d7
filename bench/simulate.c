// Simulates the balance of teams larger than this machine.
//
//   simulate ENGINE N [PASSES | CHECKPOINT]
//
// It times every unit of a real count, or reads the times from a finished checkpoint, and then
// replays them through the real dealer. The figures show how evenly the work is shared, and nothing
// of caches, memory or clocks.
#include "base/error.h"
#include "replay.h"
#include "run/checkpoint/reader.h"

#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { SHARDS = 16, MOST_PROBES = 512, LEAST_PROBE_STRIDE = 16 };
enum { PROBES_EITHER_SIDE = 4 }; // of a unit, whose mean prices a jump to it
enum { DEFAULT_PASSES = 3, MOST_PASSES = 100 };

// A jump is a unit that does not follow on from the thread's last, whose set-up is then of no use.
// To price one, a probe jumps to a unit and counts it twice.
typedef struct {
  uint64_t unit;
  int kind, counts;
  double seconds[2];
} Probe;

typedef struct {
  Plan plan;
  Team team;
  Dealer dealer;
  int passes;
  const char *checkpoint; // or NULL
  double *seconds;        // of each unit
  double total, longest;
  Probe probes[MOST_PROBES];
  size_t probe_count;
  atomic_size_t next_probe;
  double *jump_seconds; // to each unit
} Recording;

// One interruption by the system can outlast many units, and would pass for a very long one.
static void keep_least(double *kept, double seconds) {
  if (*kept == 0 || seconds < *kept)
    *kept = seconds;
}

static nq_status put_unit(void *context, int thread, const Outcome *outcome, nq_error *error) {
  (void)thread, (void)error;
  keep_least(&((Recording *)context)->seconds[outcome->unit], outcome->wall_seconds);
  return NQ_OK;
}

static nq_status run_job(Recording *recording, Job job, nq_error *error) {
  job.plan = &recording->plan;
  job.team = &recording->team;
  job.work = WORK_COUNT;
  job.sink.context = recording;
  int threads = 0;
  return pool_run(&job, &threads, error);
}

static nq_status count_units(Recording *recording, const nq_options *options, nq_error *error) {
  nq_status status = NQ_OK;
  for (int pass = 0; pass < recording->passes && !status; pass++) {
    status = deal_whole_plan(&recording->dealer, &recording->plan, recording->team.threads, error);
    if (!status)
      status = run_job(recording,
                       (Job){.options = options,
                             .source = {.take = dealer_take, .context = &recording->dealer},
                             .sink.put = put_unit},
                       error);
    dealer_release(&recording->dealer);
  }
  return status;
}

static nq_status take_seconds(void *seconds, const Record *record, nq_error *error) {
  (void)error;
  // Zero stands for no record.
  keep_least((double *)seconds + record->outcome.unit, fmax(record->outcome.seconds, 1e-9));
  return NQ_OK;
}

static nq_status read_units(Recording *recording, const nq_options *options, nq_error *error) {
  CheckpointReader reader;
  nq_status status = reader_open(&reader, recording->checkpoint, options, error);
  if (!status)
    status = reader_match(&reader, &recording->plan, error);
  if (!status)
    status = reader_visit(&reader, &recording->plan, take_seconds, recording->seconds, error);
  reader_close(&reader);
  for (uint64_t unit = 0; unit < recording->plan.units && !status; unit++)
    if (recording->seconds[unit] == 0)
      return fail(error, NQ_INVALID, "%s lacks some units", recording->checkpoint);
  return status;
}

// At random within each class, so that a probe shares no more with the last than a jump does.
static int compare_probes(const void *first, const void *second) {
  const Probe *a = first, *b = second;
  if (a->kind != b->kind)
    return a->kind - b->kind;
  return (scramble(a->unit) > scramble(b->unit)) - (scramble(a->unit) < scramble(b->unit));
}

// One unit at random from each of some equal stretches of the plan.
static void choose_probes(Recording *recording) {
  const uint64_t units = recording->plan.units;
  recording->probe_count = GREATER(1, LESSER(MOST_PROBES, units / LEAST_PROBE_STRIDE));
  const uint64_t stride = units / recording->probe_count;
  for (size_t i = 0; i < recording->probe_count; i++) {
    const uint64_t unit = i * stride + scramble(i) % stride;
    recording->probes[i] = (Probe){.unit = unit, .kind = class_of_unit(&recording->plan, unit)};
  }
  qsort(recording->probes, recording->probe_count, sizeof(Probe), compare_probes);
}

static bool take_probe(void *context, Batch *batch) {
  Recording *recording = context;
  const size_t probe = atomic_fetch_add(&recording->next_probe, 1);
  if (probe >= recording->probe_count)
    return false;
  batch->count = 2;
  batch->units[0] = batch->units[1] = recording->probes[probe].unit;
  return true;
}

static nq_status put_probe(void *context, int thread, const Outcome *outcome, nq_error *error) {
  (void)thread, (void)error;
  Probe *probe = ((Recording *)context)->probes;
  while (probe->unit != outcome->unit)
    probe++;
  keep_least(&probe->seconds[probe->counts++ % 2], outcome->wall_seconds);
  return NQ_OK;
}

static int compare_units(const void *first, const void *second) {
  const Probe *a = first, *b = second;
  return (a->unit > b->unit) - (a->unit < b->unit);
}

// Lists differ in length within a class, so the price comes from the probes nearby, which must be
// in the plan's order.
static double jump_price(const Recording *recording, uint64_t unit) {
  const size_t count = recording->probe_count, at = unit / (recording->plan.units / count);
  const size_t first = GREATER(LESSER(at, count - 1), PROBES_EITHER_SIDE) - PROBES_EITHER_SIDE;
  const int kind = class_of_unit(&recording->plan, unit);
  double extra = 0, probes = 0;
  for (size_t i = first; i < LESSER(at + PROBES_EITHER_SIDE + 1, count); i++) {
    const Probe *probe = &recording->probes[i];
    extra += probe->kind == kind ? probe->seconds[0] - probe->seconds[1] : 0;
    probes += probe->kind == kind;
  }
  return fmax(0, extra / fmax(1, probes));
}

static nq_status price_jumps(Recording *recording, const nq_options *options, nq_error *error) {
  choose_probes(recording);
  nq_status status = NQ_OK;
  for (int pass = 0; pass < recording->passes && !status; pass++) {
    atomic_store(&recording->next_probe, 0);
    status = run_job(recording,
                     (Job){.options = options,
                           .source = {.take = take_probe, .context = recording},
                           .sink.put = put_probe},
                     error);
  }
  qsort(recording->probes, recording->probe_count, sizeof(Probe), compare_units);
  for (uint64_t unit = 0; unit < recording->plan.units; unit++)
    recording->jump_seconds[unit] = jump_price(recording, unit);
  return status;
}

static nq_status time_units(Recording *recording, const nq_options *options, nq_error *error) {
  recording->seconds = calloc(recording->plan.units, sizeof(double));
  recording->jump_seconds = calloc(recording->plan.units, sizeof(double));
  if (!recording->seconds || !recording->jump_seconds)
    return out_of_memory(error);
  const nq_status status =
      (recording->checkpoint ? read_units : count_units)(recording, options, error);
  if (status)
    return status;
  for (uint64_t unit = 0; unit < recording->plan.units; unit++) {
    recording->total += recording->seconds[unit];
    recording->longest = fmax(recording->longest, recording->seconds[unit]);
  }
  return price_jumps(recording, options, error);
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

static void print_jumps(const Recording *recording) {
  double seconds[NQ_MAX_N + 1] = {0}, units[NQ_MAX_N + 1] = {0};
  for (uint64_t unit = 0; unit < recording->plan.units; unit++) {
    const int kind = class_of_unit(&recording->plan, unit);
    seconds[kind] += recording->jump_seconds[unit];
    units[kind]++;
  }
  for (int kind = 0; kind <= NQ_MAX_N; kind++) {
    if (units[kind] == 0)
      continue;
    printf("  a jump        %.3f ms on average", 1e3 * seconds[kind] / units[kind]);
    if (recording->plan.sections[0].engine->class_of)
      printf(" with %d heavy queens", kind);
    putchar('\n');
  }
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
  print_jumps(recording);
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
  if (argc == 4 && argv[3][strspn(argv[3], "-0123456789")]) {
    recording.checkpoint = argv[--argc];
    recording.passes = 1;
  }
  if (argc < 3 || argc > 4 || !read_engine(argv[1], &options.engine) ||
      !read_number(argv[2], 0, NQ_MAX_N, &options.n) ||
      (argc == 4 && !read_number(argv[3], 1, MOST_PASSES, &recording.passes))) {
    fprintf(stderr,
            "usage: simulate ENGINE N [PASSES | CHECKPOINT], as in 'simulate bitmask 18'\n");
    return 2;
  }
  nq_error error;
  nq_status status = record(&recording, &options, &error);
  if (!status)
    status = print_report(&recording, &error);
  if (status)
    fprintf(stderr, "simulate: %s\n", error.message);
  free(recording.seconds);
  free(recording.jump_seconds);
  team_release(&recording.team);
  plan_release(&recording.plan);
  return status == NQ_OK ? 0 : status == NQ_INVALID ? 2 : 3;
}
