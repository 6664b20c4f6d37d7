// What an audit has yet to recount: the order, the batches, and how long it will take.
#ifndef JOBS_AUDIT_AGENDA_H
#define JOBS_AUDIT_AGENDA_H

#include "run/meter.h"
#include "run/unit_set.h"

#include <pthread.h>

typedef struct {
  // Set these first. The rest starts at zero.
  Work work;
  uint64_t seed;
  double recorded_scale; // the seconds that the count spent for each guessed one

  int more_workers; // than one
  uint64_t *units;
  size_t count;
  double cost;
  double foretold; // the last measured forecast of the whole, or 0
  bool announced;
  pthread_mutex_t lock; // guards the rest
  size_t next;
} Agenda;

// Lists the `count` units of the set. False if memory is short.
bool agenda_make(Agenda *agenda, const Plan *plan, const UnitSet *set, size_t count);

// A Source whose context is an agenda.
bool agenda_take(void *context, Batch *batch);
void agenda_add_workers(void *context, int workers);

// Call this often. It calls the evidence's on_forecast at once, and again when the pace tells more.
void agenda_foretell(Agenda *agenda, Meter *meter, const nq_evidence *evidence);

#endif
