#include "run/dealer.h"

// A batch holds at most this fraction of a worker's share of what is left. Costs are only guesses,
// so it leaves room for a batch that takes several times as long.
static const double BATCH_SHARE = 1.0 / 6;

// The first unit from `unit` on that is to be counted, or the plan's end.
static uint64_t next_wanted(const Dealer *dealer, uint64_t unit) {
  const uint64_t units = dealer->plan->units;
  while (unit < units) {
    if (!shard_has(dealer->shard, unit, units))
      unit = shard_next_run(dealer->shard, unit, units);
    else if (unit_set_has(&dealer->done, unit))
      unit++;
    else
      return unit;
  }
  return units;
}

// By strata, since a plan can have billions of units.
void dealer_start(Dealer *dealer) {
  const Plan *plan = dealer->plan;
  uint64_t units = 0;
  double cost = 0;
  for (Stratum stratum = {0}; stratum.end < plan->units;) {
    stratum = plan_stratum(plan, stratum.end);
    const uint64_t so_far = shard_units_before(dealer->shard, stratum.end, plan->units);
    cost += stratum.unit_cost * (double)(so_far - units);
    units = so_far;
  }
  dealer->units = (units - dealer->done_units) * dealer->copies;
  dealer->cost = dealer->units ? (cost - dealer->done_cost) * (double)dealer->copies : 0;
  dealer->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  dealer->next = 0;
  dealer->cost_left = dealer->cost;
}

bool dealer_take(Dealer *dealer, Batch *batch) {
  const Plan *plan = dealer->plan;
  batch->count = 0;
  pthread_mutex_lock(&dealer->lock);
  double room = dealer->cost_left * BATCH_SHARE / dealer->workers;
  while (dealer->next < plan->units * dealer->copies) {
    const uint64_t from = dealer->next % plan->units, unit = next_wanted(dealer, from);
    dealer->next += unit - from;
    if (unit == plan->units)
      continue;
    const double cost = plan_stratum(plan, unit).unit_cost;
    const uint64_t most = LESSER(plan_part(plan, unit)->split.neighbours, MOST_BATCH_UNITS);
    if (batch->count > 0 && (cost > room || batch->count >= most))
      break;
    batch->units[batch->count++] = unit;
    dealer->next++;
    room -= cost;
    dealer->cost_left -= cost;
  }
  pthread_mutex_unlock(&dealer->lock);
  return batch->count > 0;
}
