#include "evidence/agenda.h"

static const double PACE_KNOWN_AFTER = 1; // seconds
static const double NEWS_FACTOR = 2;      // by which a forecast must change to be worth telling
enum { BATCHES_A_WORKER = 4 };            // at least, of what is left

static int compare_ranks(const void *first, const void *second) {
  const uint64_t a = (*(const Claim *const *)first)->rank,
                 b = (*(const Claim *const *)second)->rank;
  return (a > b) - (a < b);
}

// The engine shares its set-up among neighbouring units, so a rerun keeps their order. The plain
// method has none, and goes by rank, so that what a stopped audit has done is a fair sample too.
bool agenda_make(Agenda *agenda, const AuditSample *sample, Work work) {
  *agenda = (Agenda){.work = work, .workers = 1, .lock = PTHREAD_MUTEX_INITIALIZER};
  agenda->claims = calloc(sample->count + 1, sizeof(const Claim *));
  if (!agenda->claims)
    return false;
  for (size_t i = 0; i < sample->count; i++) {
    if (sample->claims[i].recounted)
      continue;
    agenda->claims[agenda->count++] = &sample->claims[i];
    agenda->recorded_seconds += sample->claims[i].seconds;
  }
  if (work == WORK_RECOUNT)
    qsort(agenda->claims, agenda->count, sizeof(const Claim *), compare_ranks);
  return true;
}

bool agenda_take(Agenda *agenda, Batch *batch) {
  pthread_mutex_lock(&agenda->lock);
  const size_t share = (agenda->count - agenda->next) / BATCHES_A_WORKER / (size_t)agenda->workers;
  const size_t most = agenda->work == WORK_RECOUNT ? 1 : LESSER(share + 1, MOST_BATCH_UNITS);
  for (batch->count = 0; batch->count < most && agenda->next < agenda->count; batch->count++)
    batch->units[batch->count] = agenda->claims[agenda->next++]->witness.unit;
  pthread_mutex_unlock(&agenda->lock);
  return batch->count > 0;
}

void agenda_foretell(Agenda *agenda, const Meter *meter, const Reducer *reducer,
                     const nq_evidence *evidence) {
  if (!evidence->on_forecast || agenda->count == 0)
    return;
  const size_t busy = LESSER((size_t)agenda->workers, agenda->count);
  if (!agenda->announced)
    evidence->on_forecast(agenda->count, agenda->recorded_seconds / (double)busy, 0,
                          evidence->context);
  agenda->announced = true;
  const double spent = meter_work_seconds(meter);
  if (spent < PACE_KNOWN_AFTER)
    return;
  const Sum done = reducer_progress(reducer);
  const double left = meter_seconds_left(meter, &done), whole = spent + left;
  if (left <= 0 ||
      (whole < agenda->foretold * NEWS_FACTOR && whole * NEWS_FACTOR > agenda->foretold))
    return;
  agenda->foretold = whole;
  evidence->on_forecast(agenda->count - done.units, left, 1, evidence->context);
}
