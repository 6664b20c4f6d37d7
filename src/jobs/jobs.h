// The jobs behind the functions of nqueens.h, which describes them. Their pointers are not NULL,
// and their totals are not yet checked.
#ifndef JOBS_JOBS_H
#define JOBS_JOBS_H

#include "run/pool.h"
#include "run/session.h"
#include "run/shard.h"
#include "run/unit_set.h"

nq_status count_with(const Runner *runner, const nq_options *options, nq_result *result,
                     nq_error *error);
nq_status derive(nq_result from, const nq_options *options, nq_result *result, nq_error *error);
nq_status audit_with(const Runner *runner, const nq_evidence *evidence, const nq_options *options,
                     nq_audit_report *report, nq_error *error);
nq_status burn_in(const nq_options *options, nq_cpu_report *cpus, nq_burn_report *report,
                  nq_error *error);
nq_status estimate(const nq_options *options, nq_forecast *forecast, nq_error *error);

// ---- sample.c: which units an audit recounts, and in what order.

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
