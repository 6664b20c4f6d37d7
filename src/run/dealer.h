// Hands out a plan's units in order, in batches that shrink as the work runs out: neighbours stay
// on one thread while there is plenty left, and the threads still finish together.
#ifndef RUN_DEALER_H
#define RUN_DEALER_H

#include "run/pool.h"
#include "run/shard.h"
#include "run/unit_set.h"

#include <pthread.h>

typedef struct {
  const Plan *plan;
  Shard shard;
  UnitSet done; // units of the shard to pass over; not owned
  uint64_t done_units;
  double done_cost;
  uint64_t copies; // times through the plan
  int workers;     // that share the work

  // What dealer_start found to do.
  uint64_t units;
  double cost;

  pthread_mutex_t lock; // taken once a batch
  uint64_t next;
  double cost_left;
} Dealer;

// Set the fields down to `workers`, then start it.
void dealer_start(Dealer *dealer);

// Returns false when every unit is out.
bool dealer_take(Dealer *dealer, Batch *batch);

#endif
