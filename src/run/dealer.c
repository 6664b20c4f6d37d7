#include "run/dealer.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>

// A batch holds at most this fraction of a worker's share of what is left. Costs are only guesses,
// so it leaves room for a batch that takes a few times as long.
static const double BATCH_SHARE = 1.0 / 3;

// A batch may grow to this fraction so as to last many times as long as its set-up.
static const double MOST_BATCH_SHARE = 0.9, SETUPS_A_BATCH = 20;

// Even the last batches last as long as their set-up, up to this fraction of a worker's whole
// share.
static const double LAST_BATCH_SHARE = 1.0 / 16;

// A unit under this fraction of a worker's whole share is short: the others can wait for it.
static const double SHORT_SHARE = 1.0 / 256;

// Long units first, the longest leading. Short ones keep the plan's order, which spares set-up.
static int compare_piles(const void *first, const void *second, void *short_cost) {
  const Pile *a = first, *b = second;
  const double a_cost = fmax(a->stratum.unit_cost, *(double *)short_cost);
  const double b_cost = fmax(b->stratum.unit_cost, *(double *)short_cost);
  if (a_cost > b_cost || a_cost < b_cost)
    return a_cost > b_cost ? -1 : 1;
  return (a->first > b->first) - (a->first < b->first);
}

void dealer_add_workers(void *context, int workers) {
  Dealer *dealer = context;
  dealer->workers += workers;
  if (dealer->workers == 1) // it keeps nobody waiting
    return;
  double short_cost = dealer->cost * SHORT_SHARE / dealer->workers;
  qsort_r(dealer->piles, dealer->pile_count, sizeof(Pile), compare_piles, &short_cost);
}

// By strata, since a plan can have billions of units.
nq_status dealer_start(Dealer *dealer, int workers, nq_error *error) {
  const Plan *plan = dealer->plan;
  size_t strata = 0;
  for (uint64_t unit = 0; unit < plan->units; unit = plan_stratum(plan, unit).end)
    strata++;
  dealer->piles = calloc(GREATER(strata, 1), sizeof(Pile));
  if (!dealer->piles)
    return out_of_memory(error);
  uint64_t first = 0, units = 0;
  double cost = 0;
  while (first < plan->units) {
    const Stratum stratum = plan_stratum(plan, first);
    const uint64_t so_far = portion_units_before(dealer->portion, stratum.end, plan->units);
    dealer->piles[dealer->pile_count++] = (Pile){first, stratum};
    cost += stratum.unit_cost * (double)(so_far - units);
    units = so_far;
    first = stratum.end;
  }
  dealer->units = (units - dealer->done_units) * dealer->copies;
  dealer->cost = dealer->units ? (cost - dealer->done_cost) * (double)dealer->copies : 0;
  dealer->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  dealer->cost_left = dealer->cost;
  dealer_add_workers(dealer, workers);
  return NQ_OK;
}

void dealer_release(Dealer *dealer) {
  free(dealer->piles);
  dealer->piles = NULL;
}

// The first unit from `unit` on that is to be counted, or `end`.
static uint64_t next_wanted(const Dealer *dealer, uint64_t unit, uint64_t end) {
  while ((unit = portion_next(dealer->portion, unit, end, dealer->plan->units)) < end &&
         unit_set_has(&dealer->done, unit))
    unit++;
  return unit;
}

// The guessed cost that a batch from this unit on may have.
static double batch_room(const Dealer *dealer, uint64_t unit) {
  const Section *section = plan_section(dealer->plan, unit);
  const double share = dealer->cost_left / dealer->workers;
  const double setup =
      section->engine->setup_cost
          ? section->engine->setup_cost(&section->split, unit - section->first_unit)
          : 0;
  const double repaying = fmin(SETUPS_A_BATCH * setup, MOST_BATCH_SHARE * share);
  const double least = fmin(setup, LAST_BATCH_SHARE * dealer->cost / dealer->workers);
  return fmax(BATCH_SHARE * share, fmax(repaying, least));
}

bool dealer_take(void *context, Batch *batch) {
  Dealer *dealer = context;
  batch->count = 0;
  pthread_mutex_lock(&dealer->lock);
  double room = 0;
  while (dealer->piles_out < dealer->pile_count * dealer->copies) {
    const Pile *pile = &dealer->piles[dealer->piles_out % dealer->pile_count];
    const uint64_t unit = next_wanted(dealer, pile->first + dealer->next, pile->stratum.end);
    if (unit == pile->stratum.end) {
      dealer->piles_out++;
      dealer->next = 0;
      continue;
    }
    dealer->next = unit - pile->first;
    const double cost = pile->stratum.unit_cost;
    const uint64_t most =
        LESSER(plan_section(dealer->plan, unit)->split.neighbours, MOST_BATCH_UNITS);
    if (batch->count == 0)
      room = batch_room(dealer, unit);
    else if (cost > room || batch->count >= most)
      break;
    batch->units[batch->count++] = unit;
    dealer->next++;
    room -= cost;
    dealer->cost_left -= cost;
  }
  pthread_mutex_unlock(&dealer->lock);
  return batch->count > 0;
}
