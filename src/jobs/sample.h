// Which units an audit recounts, and in what order.
#ifndef JOBS_SAMPLE_H
#define JOBS_SAMPLE_H

#include "run/pool.h"
#include "run/shard.h"
#include "run/unit_set.h"

#include <pthread.h>

// Narrows a set of some of the `units` to the `wanted` that rank first in the seed's shuffle, and
// then to the shard's part of those, in the order of the units. That order does not depend on the
// seed, so the shards of a sample of everything cover it whatever theirs. Returns how many are
// left.
uint64_t sample_choose(UnitSet *set, uint64_t units, uint64_t seed, uint64_t wanted, Shard shard);

// What an audit has yet to recount.
typedef struct {
  uint64_t *units; // free them afterwards
  size_t count;
  double cost;
  bool one_by_one;
  int workers;
  pthread_mutex_t lock; // guards the rest
  size_t next;
} Agenda;

// Lists the `count` units of the set. False if memory is short.
bool agenda_make(Agenda *agenda, const Job *job, const UnitSet *set, size_t count, uint64_t seed);

// A Source whose context is an agenda.
bool agenda_take(void *context, Batch *batch);
void agenda_add_workers(void *context, int workers);

#endif
