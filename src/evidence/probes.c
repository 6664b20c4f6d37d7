#include "evidence/probes.h"

#include "base/error.h"
#include "engine/tree_probe.h"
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
  Meter *meter;
  nq_progress progress;
  uint64_t first;
  Probe *found;
} Round;

static void take_probe(void *context, uint64_t index) {
  Round *round = context;
  round->found[index - round->first] = probe_tree(round->board, FILL_TIGHTEST, index);
}

static nq_status watch(void *context, nq_error *error) {
  Round *round = context;
  return meter_watch(round->meter, round->progress, error);
}

nq_status probe_more(const Constraints *board, Meter *meter, nq_progress progress, Probes *probes,
                     nq_error *error) {
  const uint64_t first = (uint64_t)probes->total.count;
  const uint64_t length = LESSER(SHORTEST_ROUND + first / GROWTH, LONGEST_ROUND);
  Round round = {board, meter, progress, first, malloc(length * sizeof(Probe))};
  if (!round.found)
    return out_of_memory(error);
  nq_status status = watch(&round, error); // other threads may leave this one no step
  if (!status)
    status = parallel_run(&(Steps){take_probe, watch, &round}, first, first + length,
                          meter->options->threads, error);
  for (uint64_t i = 0; i < length && !status; i++) {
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
    status = probe_more(board, &meter, progress, probes, error);
    const double excess = tolerance_of(probes, &probes->total) * 10 / STANDARD_ERRORS / precision;
    if (excess <= 1)
      break;
    progress.fraction = fmax(progress.fraction, 1 / (excess * excess));
  }
  return status;
}
