#include "evidence/probes.h"

#include "base/bits.h"
#include "base/random.h"
#include "engine/tree_probe.h"
#include "run/meter.h"
#include "run/parallel.h"

#include <math.h>
#include <pthread.h>

// After the first blocks, each look at the error comes an eighth later than the last.
enum { PROBES_A_BLOCK = 1024, FIRST_BLOCKS = 64, GROWTH = 8 };
enum { TOTAL = 0 }; // its place among the classes, none of which has so few heavy queens

typedef struct {
  uint128 sum, squares;
} Moments;

typedef struct {
  Constraints board;
  int dropped_bits; // of each probe, which leaves a mean of 24 to 28 and room for the squares
  Meter meter;
  double blocks_needed; // as the last look at the error foretold; 0 before the first
  pthread_mutex_t lock; // of the rest
  uint64_t blocks;
  Moments moments[NQ_MAX_N + 1];
} Prober;

static void moments_add(Moments *moments, uint128 value) {
  moments->sum += value;
  moments->squares += value * value;
}

static void probe_block(void *context, uint64_t block) {
  Prober *prober = context;
  const int n = prober->board.n;
  Moments moments[NQ_MAX_N + 1] = {0};
  uint64_t random = scramble(block);
  for (int i = 0; i < PROBES_A_BLOCK; i++) {
    Counts by_black = {0};
    probe_by_colour(&prober->board, &random, &by_black);
    uint128 all = 0;
    for (int heavy = (n + 1) / 2; heavy <= n; heavy++) {
      const uint128 found = by_black.value[heavy] + (2 * heavy > n ? by_black.value[n - heavy] : 0);
      moments_add(&moments[heavy], found >> prober->dropped_bits);
      all += found;
    }
    moments_add(&moments[TOTAL], all >> prober->dropped_bits);
  }
  pthread_mutex_lock(&prober->lock);
  prober->blocks++;
  for (int i = 0; i <= n; i++) {
    prober->moments[i].sum += moments[i].sum;
    prober->moments[i].squares += moments[i].squares;
  }
  pthread_mutex_unlock(&prober->lock);
}

static nq_status watch(void *context, nq_error *error) {
  Prober *prober = context;
  pthread_mutex_lock(&prober->lock);
  const double done =
      prober->blocks_needed > 0 ? (double)prober->blocks / prober->blocks_needed : 0;
  pthread_mutex_unlock(&prober->lock);
  return meter_watch(&prober->meter, (nq_progress){.fraction = fmin(done, 1), .seconds_left = -1},
                     error);
}

static Estimate estimate_of(const Prober *prober, int heavy) {
  const Moments *moments = &prober->moments[heavy];
  const uint64_t probes = prober->blocks * PROBES_A_BLOCK;
  const uint128 spread = moments->squares - moments->sum / probes * moments->sum;
  return (Estimate){ldexp((double)moments->sum, prober->dropped_bits) / (double)probes,
                    ldexp(sqrt((double)spread), prober->dropped_bits) / (double)probes};
}

nq_status probe_until(int n, double precision, const nq_options *options, Estimates *estimates,
                      nq_error *error) {
  Prober prober = {.dropped_bits = GREATER(0, 3 * (n - 16)), .lock = PTHREAD_MUTEX_INITIALIZER};
  nq_status status = constraints_make(n, NULL, &prober.board, error);
  if (!status)
    status = meter_start(&prober.meter, options, error);
  for (uint64_t end = FIRST_BLOCKS; !status; end += end / GROWTH) {
    status = parallel_run(&(Steps){probe_block, watch, &prober}, prober.blocks, end,
                          options->threads, error);
    if (status)
      break;
    *estimates = (Estimates){.probes = end * PROBES_A_BLOCK, .total = estimate_of(&prober, TOTAL)};
    for (int heavy = 1; heavy <= n; heavy++)
      estimates->classes[heavy] = estimate_of(&prober, heavy);
    const double excess = 10 * estimates->total.error / (precision * estimates->total.mean);
    if (excess <= 1)
      break;
    prober.blocks_needed = (double)end * excess * excess;
  }
  return status;
}
