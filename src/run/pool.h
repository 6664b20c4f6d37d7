// The OpenMP pool. Its threads take units from a source, run them, and hand the outcomes to a sink.
// It never asks which engine it runs, or where the units come from and go.
#ifndef RUN_POOL_H
#define RUN_POOL_H

#include "run/team.h"

#include <pthread.h>

enum { MOST_BATCH_UNITS = 256 };

typedef struct {
  int thread; // that asks for it, where that is one of the pool's
  uint64_t count;
  uint64_t units[MOST_BATCH_UNITS];
} Batch;

typedef struct {
  uint64_t unit;
  double seconds;      // of CPU time, which is what a record keeps
  double wall_seconds; // which is what a speed goes by
  uint32_t run;        // the id of another process that counted it, or 0
  Yield yield;
} Outcome;

typedef enum {
  WORK_COUNT,
  WORK_RERUN,          // a count with other settings
  WORK_RECOUNT,        // by the engine's plain method
  WORK_SHARED_RECOUNT, // the same, with the threads sharing each unit so that it ends sooner
  WORK_TIME_SAMPLE     // only the outcome's wall_seconds mean anything
} Work;

static inline bool is_recount(Work work) {
  return work == WORK_RECOUNT || work == WORK_SHARED_RECOUNT;
}

// Any thread may call `take`, `put` and `advance` at any time.
typedef struct {
  // Returns false when nothing more will come, and an empty batch to be asked again.
  bool (*take)(void *context, Batch *batch);
  // Hears of each worker beyond the first, before any batch is taken. Only a session needs it.
  void (*add_workers)(void *context, int workers);
  void *context;
} Source;

typedef struct {
  nq_status (*put)(void *context, int thread, const Outcome *outcome, nq_error *error);
  // Hears from the thread that runs a long unit what share of it is done, and after how many
  // seconds. May be NULL.
  void (*advance)(void *context, int thread, uint64_t unit, double share, double seconds);
  void *context;
} Sink;

// It runs on the calling thread every millisecond or so, inside long units too, until every thread
// has finished. Anything but NQ_OK stops the pool.
typedef struct {
  nq_status (*check)(void *context, nq_error *error); // may be NULL
  void *context;
} Watch;

// Each job of src/jobs is one of these.
typedef struct {
  const Plan *plan;
  const Team *team;
  const nq_options *options; // for on_warning and thread_reports
  Work work;
  Source source;
  Sink sink;
  Watch watch;
} Job;

// team_prepare, or for a recount, which runs no kernel, team_make.
nq_status team_for_work(const nq_options *options, const Plan *plan, Work work, Team *team,
                        nq_error *error);

// Returns the first failure of any thread. `threads` gets the size of the team that really ran.
nq_status pool_run(const Job *job, int *threads, nq_error *error);

// Shares out brief steps that are not units of a count: each index below `count` once, on any
// thread and in any order. `threads` is as in nq_options.
nq_status parallel_run(void (*step)(void *context, int index), void *context, int count,
                       int threads, nq_error *error);

// ---- pieces.c: shares plain recounts among a team, piece by piece. One of a large board can take
// many hours, and is saved only when it is whole.

// A unit that some threads are working on.
typedef struct {
  Outcome sum;
  int pieces, dealt, unfinished; // it is free once none is unfinished
} OpenUnit;

typedef struct {
  pthread_mutex_t lock;
  OpenUnit *units, *latest; // there is room for one a thread
} PieceDealer;

typedef struct {
  OpenUnit *of; // NULL if the source is to be asked again
  uint64_t unit;
  int number, pieces;
} Piece;

// Of the latest unit, or else of one from the source, which gives one at a time. Returns false when
// nothing more will come.
bool piece_take(PieceDealer *dealer, const Job *job, int thread, Piece *piece);

// Adds a piece's outcome to its unit. If that was the last, it returns true and gives the whole.
bool piece_put(PieceDealer *dealer, const Piece *piece, Outcome *outcome);

#endif
