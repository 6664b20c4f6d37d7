// The OpenMP pool. Its threads take units from a source, run them, and hand the outcomes to a sink.
// It never asks which engine it runs, or where the units come from and go.
#ifndef RUN_POOL_H
#define RUN_POOL_H

#include "run/team.h"

enum { MOST_BATCH_UNITS = 256 };

typedef struct {
  uint64_t count;
  uint64_t units[MOST_BATCH_UNITS];
} Batch;

typedef struct {
  uint64_t unit;
  double seconds;
  Yield yield;
} Outcome;

typedef enum {
  WORK_COUNT,
  WORK_RERUN,      // a count with other settings
  WORK_RECOUNT,    // by the engine's plain method
  WORK_TIME_SAMPLE // only the outcome's seconds mean anything
} Work;

typedef struct {
  const Plan *plan;
  const Team *team;
  const nq_options *options; // for on_warning and on_thread
  Work work;

  // The source. Returns false when nothing more will come, and an empty batch to be asked again.
  bool (*take)(void *context, Batch *batch);
  // The sink. Any thread may call either at any time.
  nq_status (*put)(void *context, int thread, const Outcome *outcome, nq_error *error);
  // Runs on the calling thread every millisecond or so, inside long units too, until every thread
  // has finished. Anything but NQ_OK stops the pool.
  nq_status (*watch)(void *context, nq_error *error);
  void *context;
  // Hears from the thread that runs a long unit what share of it is done, and after how many
  // seconds. May be NULL.
  void (*advance)(void *context, int thread, uint64_t unit, double share, double seconds);
} Job;

// Returns the first failure of any thread. `threads` gets the size of the team that really ran.
nq_status pool_run(const Job *job, int *threads, nq_error *error);

#endif
