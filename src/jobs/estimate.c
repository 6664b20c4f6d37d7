// Forecasts a count. Its value comes from random probes of the plain search tree. Its time comes
// from timing parts of units on the whole team at once, with units drawn in proportion to their
// guessed cost, so that each class gets its share and the guess's errors cancel. Where the units
// are brief they are counted whole, and give the value too: probes seldom reach such rare
// solutions.
#include "jobs/estimate.h"

#include "base/error.h"
#include "engine/tree_probe.h"
#include "run/meter.h"
#include "run/pool.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>

static const double DEFAULT_SECONDS = 10;
// Shares of the time: probing ends at the first, and no timing starts after the second.
static const double PROBE_SHARE = 0.12, LAST_START = 0.9;
enum { PROBES_A_ROUND = 1 << 8, FEWEST_SAMPLES = 2 };

typedef struct {
  uint64_t count;
  double sum, squares;
} Moments;

typedef struct {
  Plan plan;
  Meter meter;
  double budget;
  atomic_uint_fast64_t drawn;
  pthread_mutex_t lock;
  Moments ratios; // of measured seconds to guessed
  Moments yields; // of whole units, for each guessed second
} Sampler;

static void moments_add(Moments *moments, double value) {
  moments->count++;
  moments->sum += value;
  moments->squares += value * value;
}

static double mean_of(const Moments *moments) {
  return moments->sum / (double)moments->count;
}

// Two standard errors of the mean.
static double error_of(const Moments *moments) {
  const double count = (double)moments->count, mean = mean_of(moments);
  return 2 * sqrt(fmax(0, moments->squares / count - mean * mean) / (count - 1));
}

static nq_status watch(void *context, nq_error *error) {
  Sampler *sampler = context;
  return meter_watch(&sampler->meter, progress_by_time(&sampler->meter, sampler->budget), error);
}

static nq_status estimate_count(Sampler *sampler, nq_forecast *forecast, nq_error *error) {
  Moments paths = {0};
  uint64_t random = 0;
  nq_status status = NQ_OK;
  const double end = meter_seconds(&sampler->meter) + PROBE_SHARE * sampler->budget;
  do {
    for (int i = 0; i < PROBES_A_ROUND; i++)
      moments_add(&paths, probe_tree(&sampler->plan.parts[0].split.task.board, &random));
  } while (meter_seconds(&sampler->meter) < end && !(status = watch(sampler, error)));
  // Symmetric solutions are too rare to show in the count of classes.
  const double divisor = sequence_of(sampler->plan.question.sequence)->divisor;
  forecast->count = mean_of(&paths) / divisor;
  forecast->count_error = error_of(&paths) / divisor;
  forecast->probes = paths.count;
  return status;
}

// Steps of the golden ratio cover the work evenly, however few of them there is time for.
static bool take(void *context, Batch *batch) {
  Sampler *sampler = context;
  const uint64_t draw = atomic_fetch_add(&sampler->drawn, 1);
  if (draw >= FEWEST_SAMPLES && meter_seconds(&sampler->meter) > LAST_START * sampler->budget)
    return false;
  double cost = sampler->plan.cost * fmod(0.5 + (double)draw * 0.6180339887498949, 1);
  for (uint64_t unit = 0;;) {
    const Stratum stratum = plan_stratum(&sampler->plan, unit);
    const double length = (double)(stratum.end - unit);
    if (cost < stratum.unit_cost * length || stratum.end == sampler->plan.units) {
      batch->count = 1;
      batch->units[0] = unit + (uint64_t)fmin(cost / stratum.unit_cost, length - 1);
      return true;
    }
    cost -= stratum.unit_cost * length;
    unit = stratum.end;
  }
}

static nq_status put(void *context, int thread, const Outcome *outcome, nq_error *error) {
  Sampler *sampler = context;
  (void)thread, (void)error;
  const double cost = plan_stratum(&sampler->plan, outcome->unit).unit_cost;
  pthread_mutex_lock(&sampler->lock);
  moments_add(&sampler->ratios, outcome->wall_seconds / cost);
  moments_add(&sampler->yields, (double)outcome->yield.counts.value[0] / cost);
  pthread_mutex_unlock(&sampler->lock);
  return NQ_OK;
}

static nq_status estimate_time(Sampler *sampler, const Team *team, nq_forecast *forecast,
                               nq_error *error) {
  const Plan *plan = &sampler->plan;
  forecast->threads = team->threads;
  if (plan->units == 0)
    return NQ_OK;
  const Job job = {.plan = plan,
                   .team = team,
                   .options = sampler->meter.options,
                   .work = WORK_TIME_SAMPLE,
                   .source = {.take = take, .context = sampler},
                   .sink = {.put = put, .context = sampler},
                   .watch = {watch, sampler}};
  nq_status status = pool_run(&job, &forecast->threads, error);
  if (status && status != NQ_INCOMPLETE)
    return status;
  forecast->samples = sampler->ratios.count;
  if (forecast->samples < FEWEST_SAMPLES)
    return fail(error, NQ_INCOMPLETE,
                "too few samples finished in %.3g s: give a longer time limit",
                sampler->meter.options->time_limit);
  const double threads = fmin(forecast->threads, (double)plan->units);
  forecast->core_hours = plan->cost * mean_of(&sampler->ratios) / 3600;
  forecast->seconds = forecast->core_hours * 3600 / threads;
  forecast->seconds_error = plan->cost * error_of(&sampler->ratios) / threads;
  return NQ_OK;
}

static void scale_yields(const Sampler *sampler, nq_forecast *forecast) {
  const double scale = sampler->plan.cost / sequence_of(sampler->plan.question.sequence)->divisor;
  forecast->count = scale * mean_of(&sampler->yields);
  forecast->count_error = scale * error_of(&sampler->yields);
}

static nq_status forecast_plan(Sampler *sampler, const nq_options *options, nq_forecast *forecast,
                               nq_error *error) {
  const Plan *plan = &sampler->plan;
  const Engine *engine = plan->parts[0].engine;
  const Goal goal = plan->parts[0].split.task.goal;
  const bool by_probes =
      engine->time_sample && (goal == GOAL_SOLUTIONS || goal == GOAL_SUPERQUEENS);
  if (!by_probes && !engine->has_brief_units)
    return fail(
        error, NQ_INVALID,
        "an estimate is for all solutions or the unique ones, by auto, bitmask or checkerboard; "
        "or for superqueens, the torus, or quarter turns past n = %d",
        NQ_MAX_N);
  Team team;
  nq_status status = team_prepare(options, plan, &team, error);
  sampler->budget = fmin(options->time_limit, 0.2 + 2 * plan->cost);
  *forecast = (nq_forecast){.memory_bytes = team.memory_bytes,
                            .units = plan->units,
                            .unit_version = plan->question.unit_versions[0],
                            .engine = plan->question.engine,
                            .kernel = team.tuning.kernel};
  if (!status && by_probes)
    status = estimate_count(sampler, forecast, error);
  if (!status)
    status = estimate_time(sampler, &team, forecast, error);
  if (!status && !by_probes && plan->units > 0)
    scale_yields(sampler, forecast);
  team_release(&team);
  return status;
}

nq_status estimate(const nq_options *options, nq_forecast *forecast, nq_error *error) {
  nq_options given = *options;
  if (given.time_limit == 0)
    given.time_limit = DEFAULT_SECONDS;
  Sampler sampler = {.lock = PTHREAD_MUTEX_INITIALIZER};
  Question question;
  nq_status status = meter_start(&sampler.meter, &given, error);
  if (!status)
    status = question_make(&given, &question, error);
  if (!status)
    status = plan_make(&question, &sampler.plan, error);
  if (!status)
    status = forecast_plan(&sampler, &given, forecast, error);
  plan_release(&sampler.plan);
  return status;
}
