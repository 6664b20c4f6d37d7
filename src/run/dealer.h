// Hands out a plan's units in batches that shrink as the work runs out: neighbours stay on one
// thread while there is plenty left, and the threads still finish together. Units go in order,
// except that those long enough to hold up the end go first.
#ifndef RUN_DEALER_H
#define RUN_DEALER_H

#include "run/pool.h"
#include "run/shard.h"
#include "run/unit_set.h"

// A stratum, and where it starts.
typedef struct {
  uint64_t first;
  Stratum stratum;
} Pile;

typedef struct {
  const Plan *plan;
  Portion portion;
  UnitSet done; // units of the portion to pass over; not owned
  uint64_t done_units;
  double done_cost;
  uint64_t copies; // times through the plan

  // What dealer_start found to do.
  uint64_t units;
  double cost;
  Pile *piles; // in the order of dealing
  uint64_t pile_count;
  int workers; // that share the work

  pthread_mutex_t lock; // taken once a batch
  uint64_t piles_out;   // over all the copies
  uint64_t next;        // within the present pile, from 0
  double cost_left;
} Dealer;

// Set the fields down to `copies`, then start it. It may be released whether or not this succeeds.
nq_status dealer_start(Dealer *dealer, int workers, nq_error *error);
void dealer_release(Dealer *dealer);

// A Source whose context is a dealer.
void dealer_add_workers(void *context, int workers);
bool dealer_take(void *context, Batch *batch);

#endif
