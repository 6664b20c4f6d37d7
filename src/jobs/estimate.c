// Forecasts a count. Its value comes from random probes of a search tree. Its time comes from
// timing parts of units on the whole team at once, with units drawn in proportion to their guessed
// cost, so that each class gets its share and the guess's errors cancel. Where the units are brief
// they are counted whole, and give the value too: the probes do not know those boards' rules.
#include "jobs/jobs.h"

#include "base/error.h"
#include "evidence/evidence.h"
#include "run/meter.h"

static const double DEFAULT_SECONDS = 10;

// Errors, as shares of their figures. A rough figure is worth more time, and past the roughest the
// samples are too few or too uneven to tell even the error.
static const double ROUGH = 0.25, ROUGHEST = 0.5;

// Shares of the time after the start. Probing ends at the first, or if it is rough at the second.
// No timing starts after the third.
static const double PROBE_SHARE = 0.12, LONGEST_PROBE_SHARE = 0.4, LAST_START = 0.9;

// A part that is timed alone has other caches and clocks than in a full run. No sample shows that.
static const double TIMING_BIAS = 0.1;

typedef struct {
  Plan plan;
  Meter meter;
  double start_seconds;  // that the plan and the self-test took, as they would in a count
  double enough_seconds; // for figures that are not rough; less than the limit on a small board
  pthread_mutex_t lock;  // of the rest
  uint64_t drawn;
  Moments seconds, counts; // of the whole plan, as each unit's sample has them
} Sampler;

static bool has_enough(const Sampler *sampler, const Moments *figure, double share,
                       double longest_share) {
  const double left = sampler->meter.options->time_limit - sampler->start_seconds;
  const double seconds = roughness_of(figure) > ROUGH ? longest_share * left
                                                      : share * fmin(left, sampler->enough_seconds);
  return meter_seconds(&sampler->meter) > sampler->start_seconds + seconds;
}

static nq_status watch(void *context, nq_error *error) {
  Meter *meter = context;
  return meter_watch(meter, progress_by_time(meter, meter->options->time_limit), error);
}

static void state_count(const Moments *counts, bool is_exact, nq_forecast *forecast) {
  const bool known = is_exact || roughness_of(counts) <= ROUGHEST;
  forecast->count = known ? mean_of(counts) : NAN;
  forecast->count_error = is_exact ? 0 : known ? error_of(counts) : NAN;
}

static nq_status probe_count(Sampler *sampler, nq_forecast *forecast, nq_error *error) {
  const Constraints *board = &sampler->plan.sections[0].split.task.board;
  Probes probes = {0};
  nq_status status = NQ_OK;
  do {
    status = probe_more(board, sampler->meter.options->threads, &probes, error);
    status = status ? status : watch(&sampler->meter, error);
  } while (!status && !probes.is_exact &&
           !has_enough(sampler, &probes.total, PROBE_SHARE, LONGEST_PROBE_SHARE));
  state_count(&probes.total, probes.is_exact, forecast);
  forecast->probes = (uint64_t)probes.total.count;
  return status;
}

// Steps of the golden ratio cover the work evenly, however few of them there is time for.
static uint64_t drawn_unit(const Plan *plan, uint64_t draw) {
  double cost = plan->cost * fmod(0.5 + (double)draw * 0.6180339887498949, 1);
  for (uint64_t unit = 0;;) {
    const Stratum stratum = plan_stratum(plan, unit);
    const double length = (double)(stratum.end - unit);
    if (cost < stratum.unit_cost * length || stratum.end == plan->units)
      return unit + (uint64_t)fmin(cost / stratum.unit_cost, length - 1);
    cost -= stratum.unit_cost * length;
    unit = stratum.end;
  }
}

static bool take(void *context, Batch *batch) {
  Sampler *sampler = context;
  pthread_mutex_lock(&sampler->lock);
  const uint64_t draw = sampler->drawn++;
  const bool enough = has_enough(sampler, &sampler->seconds, LAST_START, LAST_START);
  pthread_mutex_unlock(&sampler->lock);
  batch->count = 1;
  batch->units[0] = drawn_unit(&sampler->plan, draw);
  return !enough;
}

static nq_status put(void *context, int thread, const Outcome *outcome, nq_error *error) {
  Sampler *sampler = context;
  (void)thread, (void)error;
  const double scale = sampler->plan.cost / plan_stratum(&sampler->plan, outcome->unit).unit_cost;
  pthread_mutex_lock(&sampler->lock);
  moments_add(&sampler->seconds, scale * outcome->wall_seconds);
  moments_add(&sampler->counts, scale * (double)outcome->yield.counts.value[0]);
  pthread_mutex_unlock(&sampler->lock);
  return NQ_OK;
}

static void state_time(const Sampler *sampler, nq_forecast *forecast) {
  const Moments *samples = &sampler->seconds;
  const double threads = fmin(forecast->threads, (double)sampler->plan.units);
  const bool known = roughness_of(samples) <= ROUGHEST;
  forecast->samples = (uint64_t)samples->count;
  forecast->seconds = known ? sampler->start_seconds + mean_of(samples) / threads : NAN;
  forecast->seconds_error = hypot(error_of(samples) / threads, TIMING_BIAS * forecast->seconds);
  forecast->core_hours = forecast->seconds * threads / 3600;
}

static nq_status sample_units(Sampler *sampler, const Team *team, nq_forecast *forecast,
                              nq_error *error) {
  const Job job = {.plan = &sampler->plan,
                   .team = team,
                   .options = sampler->meter.options,
                   .work = WORK_TIME_SAMPLE,
                   .source = {.take = take, .context = sampler},
                   .sink = {.put = put, .context = sampler},
                   .watch = {watch, &sampler->meter}};
  return pool_run(&job, &forecast->threads, error);
}

// Of a formula's totals only the first is estimated. The others are of symmetric solutions, and on
// every published board they come to less than its root and six.
static void apply_formula(const Sequence *formula, nq_forecast *forecast) {
  const double others = formula->part_count > 1 ? sqrt(forecast->count) + 6 : 0;
  forecast->count /= formula->divisor;
  forecast->count_error = (forecast->count_error + others) / formula->divisor;
}

static nq_status sample_plan(Sampler *sampler, const Team *team, bool by_probes,
                             nq_forecast *forecast, nq_error *error) {
  sampler->start_seconds = meter_seconds(&sampler->meter);
  sampler->enough_seconds = 0.2 + 2 * sampler->plan.cost;
  nq_status status = by_probes ? probe_count(sampler, forecast, error) : NQ_OK;
  if (!status)
    status = sample_units(sampler, team, forecast, error);
  if (status && status != NQ_INCOMPLETE)
    return status;
  if (!by_probes)
    state_count(&sampler->counts, false, forecast);
  state_time(sampler, forecast);
  apply_formula(sequence_of(sampler->plan.question.sequence), forecast);
  const double limit = sampler->meter.options->time_limit;
  if (sampler->start_seconds >= limit || forecast->probes + forecast->samples == 0)
    return fail(error, NQ_INCOMPLETE, "no sample finished in %.3g s: give a longer time limit",
                limit);
  return NQ_OK;
}

static nq_status forecast_plan(Sampler *sampler, nq_forecast *forecast, nq_error *error) {
  const Plan *plan = &sampler->plan;
  const Engine *engine = plan->sections[0].engine;
  const bool by_probes =
      engine->time_sample && plan->sections[0].split.task.goal != GOAL_TREE_LEVELS;
  if (!by_probes && !engine->has_brief_units)
    return fail(error, NQ_INVALID,
                "an estimate is for sequences that count all of a board's solutions, by auto, "
                "sparse, bitmask or checkerboard; or for superqueens, the torus, or quarter turns "
                "past n = %d",
                NQ_MAX_N);
  Team team;
  nq_status status = team_prepare(sampler->meter.options, plan, &team, error);
  *forecast = (nq_forecast){.memory_bytes = team.memory_bytes,
                            .threads = team.threads,
                            .units = plan->units,
                            .unit_version = plan->question.unit_versions[0],
                            .engine = plan->question.engine,
                            .kernel = plan_kernel(plan, team.tuning.kernel)};
  if (!status && plan->units > 0)
    status = sample_plan(sampler, &team, by_probes, forecast, error);
  team_release(&team);
  return status;
}

// Each sample of the largest boards has long lists to build first.
static double default_seconds(const Plan *plan) {
  const Section *first = plan->sections;
  const bool sets_up = first->engine->setup_cost && first->split.units > 0;
  return fmax(DEFAULT_SECONDS, sets_up ? 2 * first->engine->setup_cost(&first->split, 0) : 0);
}

nq_status estimate(const nq_options *options, nq_forecast *forecast, nq_error *error) {
  nq_options given = *options;
  Sampler sampler = {.lock = PTHREAD_MUTEX_INITIALIZER};
  Question question;
  nq_status status = meter_start(&sampler.meter, &given, error);
  if (!status)
    status = question_make(&given, &question, error);
  if (!status)
    status = plan_make(&question, &sampler.plan, error);
  if (!status && given.time_limit == 0)
    given.time_limit = default_seconds(&sampler.plan);
  if (!status)
    status = forecast_plan(&sampler, forecast, error);
  plan_release(&sampler.plan);
  return status;
}
