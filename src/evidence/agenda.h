// What an audit has yet to recount: the order, the batches, and how long it will take.
#ifndef EVIDENCE_AGENDA_H
#define EVIDENCE_AGENDA_H

#include "evidence/sample.h"

#include <pthread.h>

typedef struct {
  Work work;
  int workers;
  const Claim **claims;
  size_t count;
  double recorded_seconds; // that the count spent on them
  double foretold;         // the last measured forecast of the whole, or 0
  bool announced;

  pthread_mutex_t lock; // guards the rest
  size_t next;
} Agenda;

// Lists the claims that are not recounted yet, for one worker. False if memory is short.
bool agenda_make(Agenda *agenda, const AuditSample *sample, Work work);

// Returns false when every unit is out.
bool agenda_take(Agenda *agenda, Batch *batch);

// Call this often. It calls the evidence's on_forecast at once, and again when the pace tells more.
void agenda_foretell(Agenda *agenda, const Meter *meter, const Reducer *reducer,
                     const nq_evidence *evidence);

#endif
