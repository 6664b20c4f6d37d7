// Shares out brief steps that are not units of a count.
#ifndef RUN_PARALLEL_H
#define RUN_PARALLEL_H

#include "nqueens.h"

typedef struct {
  void (*step)(void *context, uint64_t index); // on any thread, in any order
  // Runs on the calling thread before each of its steps. Anything but NQ_OK stops them all.
  nq_status (*watch)(void *context, nq_error *error);
  void *context;
} Steps;

// Takes each step from `first` up to `end` once. `threads` is as in nq_options.
nq_status parallel_run(const Steps *steps, uint64_t first, uint64_t end, int threads,
                       nq_error *error);

#endif
