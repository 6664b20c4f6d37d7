// Sums the threads' counts exactly. Each thread adds to its own share, on its own cache lines.
#ifndef RUN_REDUCER_H
#define RUN_REDUCER_H

#include "base/random.h"
#include "run/pool.h"

#include <stdatomic.h>

// So many units, and their guessed cost.
typedef struct {
  uint64_t units;
  double cost;
} Load;

// Some finished units.
typedef struct {
  Counts totals;                  // section after section
  nq_class classes[NQ_MAX_N + 1]; // by their heavy queens, where the engine has classes
  uint128 nodes;
  uint64_t units;
  double cost, seconds;
  uint64_t roll; // the sum of their roll_mark, which tells one set of units from another
} Sum;

static inline uint64_t roll_mark(uint64_t unit) {
  return scramble(unit + 1);
}

typedef struct {
  _Alignas(CACHE_LINE) Sum sum;
  _Atomic uint64_t units; // copies that the calling thread may read at any time
  _Atomic double cost;    // with that of the work in hand
  double unit_seconds;    // that its last long unit takes, at the pace so far; 0 if unknown
} Share;

typedef struct {
  const Plan *plan;
  Share *shares;
  int threads;
} Reducer;

// `cost` is the unit's, by plan_stratum.
void sum_add(Sum *sum, const Plan *plan, const Outcome *outcome, double cost);

// Fills in the question, how far `sum` has come and, if it is `complete`, the values.
nq_status sum_report(const Sum *sum, const Plan *plan, bool complete, nq_result *result,
                     nq_error *error);

nq_status reducer_make(Reducer *reducer, const Plan *plan, int threads, nq_error *error);
void reducer_release(Reducer *reducer);
void reducer_add(Reducer *reducer, int thread, const Outcome *outcome);

// Notes how far a thread has come within a unit, as a Job's `advance` hears it.
void reducer_advance(Reducer *reducer, int thread, uint64_t unit, double done, double seconds);

// Sets the cost of a thread's work in hand, which counts as progress until its next unit ends.
void reducer_hold(Reducer *reducer, int thread, double cost);

// Units differ severalfold from their guesses, and a thread's first ones also build its lists.
static inline bool forecast_is_rough(uint64_t units_seen, uint64_t units_left) {
  return units_seen < 16 && units_left > 0;
}

// What is finished, with the cost of the work in hand. It is safe while the threads run.
Load reducer_progress(const Reducer *reducer);

// Adds every share to `sum`, once the threads have finished.
void reducer_total(const Reducer *reducer, Sum *sum);

#endif
