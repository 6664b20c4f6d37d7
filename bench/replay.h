// Replays recorded unit times through the real dealer, for any number of workers.
#ifndef BENCH_REPLAY_H
#define BENCH_REPLAY_H

#include "run/dealer.h"

#include <math.h>

enum { MOST_WORKERS = 1024 };

static inline nq_status deal_whole_plan(Dealer *dealer, const Plan *plan, int workers,
                                        nq_error *error) {
  *dealer = (Dealer){.plan = plan, .copies = 1};
  return dealer_start(dealer, workers, error);
}

// The unit's heavy queens, or 0 in an engine that has no classes.
static inline int class_of_unit(const Plan *plan, uint64_t unit) {
  const Section *section = plan_section(plan, unit);
  return section->engine->class_of
             ? section->engine->class_of(&section->split, unit - section->first_unit)
             : 0;
}

typedef struct {
  nq_status status; // it fails only for lack of memory
  double seconds;   // until the last worker finishes
  uint64_t jumps;
} Replay;

// The worker that is free first takes the next batch, as in the pool. `seconds` has each unit's
// time, and a unit that does not follow on from its worker's last takes its `jump_seconds`
// too, unless that is NULL.
static inline Replay replay(const Plan *plan, const double *seconds, int workers,
                            const double *jump_seconds) {
  double free_at[MOST_WORKERS] = {0};
  uint64_t next_unit[MOST_WORKERS] = {0};
  Dealer dealer;
  Replay whole = {.status = deal_whole_plan(&dealer, plan, workers, NULL)};
  for (Batch batch; !whole.status && dealer_take(&dealer, &batch);) {
    int worker = 0;
    for (int other = 1; other < workers; other++)
      if (free_at[other] < free_at[worker])
        worker = other;
    for (const uint64_t *unit = batch.units; unit < batch.units + batch.count; unit++) {
      const bool jumps = *unit != next_unit[worker];
      free_at[worker] += seconds[*unit] + (jumps && jump_seconds ? jump_seconds[*unit] : 0);
      whole.jumps += jumps;
      next_unit[worker] = *unit + 1;
    }
    whole.seconds = fmax(whole.seconds, free_at[worker]);
  }
  dealer_release(&dealer);
  return whole;
}

#endif
