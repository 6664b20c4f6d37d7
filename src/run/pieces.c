#include "run/pool.h"

#include "base/error.h"

// Every open unit but the latest has all its pieces in other threads' hands, so there is room.
static OpenUnit *open_unit(const PieceDealer *dealer, const Job *job, uint64_t unit) {
  OpenUnit *open = dealer->units;
  while (open->unfinished > 0)
    open++;
  INVARIANT(open < dealer->units + job->team->threads);
  const Section *section = plan_section(job->plan, unit);
  const int pieces =
      section->engine->recount_pieces
          ? section->engine->recount_pieces(&section->split, unit - section->first_unit)
          : 1;
  *open = (OpenUnit){.sum.unit = unit, .pieces = pieces, .unfinished = pieces};
  return open;
}

bool piece_take(PieceDealer *dealer, const Job *job, int thread, Piece *piece) {
  pthread_mutex_lock(&dealer->lock);
  bool more = true;
  if (!dealer->latest || dealer->latest->dealt == dealer->latest->pieces) {
    Batch batch = {.thread = thread};
    more = job->source.take(job->source.context, &batch);
    INVARIANT(!more || batch.count <= 1);
    dealer->latest = more && batch.count ? open_unit(dealer, job, batch.units[0]) : NULL;
  }
  OpenUnit *open = dealer->latest;
  *piece = open ? (Piece){open, open->sum.unit, open->dealt++, open->pieces} : (Piece){0};
  pthread_mutex_unlock(&dealer->lock);
  return more;
}

bool piece_put(PieceDealer *dealer, const Piece *piece, Outcome *outcome) {
  pthread_mutex_lock(&dealer->lock);
  Outcome *sum = &piece->of->sum;
  sum->seconds += outcome->seconds;
  sum->wall_seconds += outcome->wall_seconds;
  for (int i = 0; i < NQ_MAX_VALUES; i++)
    sum->yield.counts.value[i] += outcome->yield.counts.value[i];
  const bool whole = --piece->of->unfinished == 0;
  *outcome = *sum;
  pthread_mutex_unlock(&dealer->lock);
  return whole;
}
