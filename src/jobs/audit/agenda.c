#include "jobs/audit/agenda.h"

#include "jobs/audit/sample.h"

static const double PACE_KNOWN_AFTER = 1; // seconds
static const double NEWS_FACTOR = 2;      // by which a forecast must change to be worth telling
enum { BATCHES_A_WORKER = 4 };            // at least, of what is left

static int compare_ranks(const void *first, const void *second, void *seed) {
  const uint64_t a = sample_rank(*(uint64_t *)seed, *(const uint64_t *)first);
  const uint64_t b = sample_rank(*(uint64_t *)seed, *(const uint64_t *)second);
  return (a > b) - (a < b);
}

// The engine shares its set-up among neighbouring units, so a rerun keeps their order. The plain
// method has none, and goes by rank, so that what a stopped audit has done is a fair sample too.
bool agenda_make(Agenda *agenda, const Plan *plan, const UnitSet *set, size_t count) {
  agenda->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  agenda->units = calloc(count + 1, sizeof *agenda->units);
  if (!agenda->units)
    return false;
  FOR_EACH_UNIT(unit, set, plan->units) {
    agenda->units[agenda->count++] = unit;
    agenda->cost += plan_stratum(plan, unit).unit_cost;
  }
  if (is_recount(agenda->work))
    qsort_r(agenda->units, agenda->count, sizeof *agenda->units, compare_ranks, &agenda->seed);
  return true;
}

bool agenda_take(void *context, Batch *batch) {
  Agenda *agenda = context;
  pthread_mutex_lock(&agenda->lock);
  const size_t share =
      (agenda->count - agenda->next) / BATCHES_A_WORKER / (size_t)(1 + agenda->more_workers);
  const size_t most = is_recount(agenda->work) ? 1 : LESSER(share + 1, MOST_BATCH_UNITS);
  for (batch->count = 0; batch->count < most && agenda->next < agenda->count; batch->count++)
    batch->units[batch->count] = agenda->units[agenda->next++];
  pthread_mutex_unlock(&agenda->lock);
  return batch->count > 0;
}

void agenda_add_workers(void *context, int workers) {
  ((Agenda *)context)->more_workers += workers;
}

// The plain method is never quicker than the count was.
void agenda_foretell(Agenda *agenda, Meter *meter, const nq_evidence *evidence) {
  const double workers = 1 + agenda->more_workers;
  meter->least_scale = is_recount(agenda->work) ? agenda->recorded_scale / workers : 0;
  if (!evidence->on_forecast || agenda->count == 0)
    return;
  if (!agenda->announced)
    evidence->on_forecast(agenda->count,
                          agenda->recorded_scale * agenda->cost /
                              LESSER(workers, (double)agenda->count),
                          0, evidence->context);
  agenda->announced = true;
  const double spent = meter_work_seconds(meter);
  if (spent < PACE_KNOWN_AFTER)
    return;
  const Sum done = reducer_progress(meter->reducer);
  const double left = meter_seconds_left(meter, &done), whole = spent + left;
  if (left <= 0 ||
      (whole < agenda->foretold * NEWS_FACTOR && whole * NEWS_FACTOR > agenda->foretold))
    return;
  agenda->foretold = whole;
  evidence->on_forecast(agenda->count - done.units, left, 1, evidence->context);
}
