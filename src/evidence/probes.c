#include "evidence/evidence.h"

#include "base/error.h"
#include "engine/position.h"
#include "run/meter.h"
#include "run/pool.h"

#include <stdlib.h>

enum { SHORTEST_ROUND = 8, LONGEST_ROUND = 256, GROWTH = 8, FAIR_TRIAL = 4096 };

// A figure may be so many standard errors off, or so many times its largest probe's share: all N
// probes miss a kind of probe with a chance under 10^-6 unless its own chance is under 14 / N. Skew
// grows with the error, so a wide tolerance is not trusted. docs/evidence.md derives from the three
// numbers how seldom a true total fails.
static const double STANDARD_ERRORS = 8, UNSEEN_PROBES = 14, WIDEST_TOLERANCE = 0.16;

typedef struct {
  const Constraints *board;
  uint64_t first_seed;
  Probe *found;
} Round;

static void take_probe(void *context, int index) {
  Round *round = context;
  round->found[index] =
      probe_tree(round->board, FILL_TIGHTEST, round->first_seed + (uint64_t)index);
}

nq_status probe_more(const Constraints *board, int threads, Probes *probes, nq_error *error) {
  const uint64_t taken = (uint64_t)probes->total.count;
  const int length = (int)LESSER(SHORTEST_ROUND + taken / GROWTH, LONGEST_ROUND);
  Round round = {board, taken, malloc((size_t)length * sizeof(Probe))};
  if (!round.found)
    return out_of_memory(error);
  const nq_status status = parallel_run(take_probe, &round, length, threads, error);
  for (int i = 0; i < length && !status; i++) {
    moments_add(&probes->total, round.found[i].solutions);
    for (int heavy = 0; heavy <= board->n; heavy++)
      moments_add(&probes->classes[heavy], round.found[i].classes[heavy]);
    probes->is_exact = round.found[i].is_exact;
  }
  free(round.found);
  return status;
}

double tolerance_of(const Probes *probes, const Moments *figure) {
  if (probes->is_exact || figure->sum == 0)
    return probes->is_exact ? 0 : INFINITY;
  return fmax(STANDARD_ERRORS * standard_error_of(figure) / mean_of(figure),
              UNSEEN_PROBES * figure->largest / figure->sum);
}

bool can_judge(const Probes *probes, const Moments *figure) {
  return tolerance_of(probes, figure) <= WIDEST_TOLERANCE;
}

nq_status probe_until(const Constraints *board, double precision, double most,
                      const nq_options *options, Probes *probes, nq_error *error) {
  *probes = (Probes){0};
  Meter meter;
  nq_progress progress = UNKNOWN_PROGRESS;
  nq_status status = meter_start(&meter, options, error);
  while (!status && probes->total.count < most &&
         (probes->total.count < FAIR_TRIAL || can_judge(probes, &probes->total))) {
    status = probe_more(board, options->threads, probes, error);
    const double excess = tolerance_of(probes, &probes->total) * 10 / STANDARD_ERRORS / precision;
    if (status || excess <= 1)
      break;
    progress.fraction = fmax(progress.fraction, 1 / (excess * excess));
    status = meter_watch(&meter, progress, error);
  }
  return status;
}
