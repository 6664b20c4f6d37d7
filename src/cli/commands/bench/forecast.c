// Guesses how long samples will take: to choose a board, and to say how long the study will be.
#include "cli/commands/bench/study.h"

#include <math.h>

// An estimate gets this share of the study's rough length, within these bounds.
static const double ESTIMATE_SHARE = 0.03, SHORTEST_ESTIMATE = 0.3, LONGEST_ESTIMATE = 3;
static const double BRIEF_STUDY = 1; // which is not worth an estimate

// The time of a sample, as a multiple of one thread's time for one board, if it scales perfectly.
static double weight_of(const Study *study, const Series *series) {
  const nq_machine *machine = &study->machine;
  const double cpus = fmin(machine->cpu_quota > 0 ? machine->cpu_quota : INFINITY,
                           fmax(1, machine->usable_threads));
  return copies_of(study, series) / fmin(series->threads_asked, cpus);
}

// From the warm-up alone, by perfect scaling and the usual growth from size to size.
static double rough_seconds(const Study *study, const Series *series, int n) {
  return study->warm_seconds * pow(growth_of(study), n - study->warm_n) * weight_of(study, series) /
         weight_of(study, largest_series(study));
}

// Times random parts of the real board on the real team. The reference engines cannot do that.
static double guess_seconds(const Study *study, const Series *series, int n, double budget) {
  if (series == largest_series(study) && n == study->warm_n)
    return study->warm_seconds;
  nq_options options = study->options;
  options.n = n;
  options.threads = series->threads_asked;
  options.time_limit = fmin(fmax(budget, SHORTEST_ESTIMATE), LONGEST_ESTIMATE);
  options.on_progress = NULL;
  options.on_warning = NULL;
  nq_forecast forecast = NQ_INIT(nq_forecast);
  if (nq_estimate(&options, &forecast, NULL) != NQ_OK || !(forecast.seconds > 0))
    return rough_seconds(study, series, n);
  return forecast.seconds * copies_of(study, series);
}

int size_that_lasts(const Study *study, double seconds) {
  int n = study->warm_n;
  while (n < NQ_MAX_N && guess_seconds(study, largest_series(study), n, 0) < seconds)
    n++;
  return n;
}

static double length_of(const Study *study) {
  double seconds = 0;
  for (int i = 0; i < study->series_count; i++)
    seconds += study->repeats * study->series[i].guessed_seconds;
  return seconds;
}

// A thread of a large team is slower than one of a small team, with lower clocks and a shared core.
// So the smallest team and the largest are timed, and the others are taken to lie between them.
double forecast_study(Study *study) {
  const int n = study->options.n;
  for (int i = 0; i < study->series_count; i++)
    study->series[i].guessed_seconds = rough_seconds(study, &study->series[i], n);
  if (length_of(study) < BRIEF_STUDY)
    return length_of(study);
  const double budget = ESTIMATE_SHARE * length_of(study);
  const Series *small = study->series, *large = largest_series(study);
  const double large_pace = guess_seconds(study, large, n, budget) / weight_of(study, large);
  const double small_pace = small == large
                                ? large_pace
                                : guess_seconds(study, small, n, budget) / weight_of(study, small);
  const double span = fmax(1, large->threads_asked - small->threads_asked);
  for (Series *series = study->series; series <= large; series++) {
    const double along = (series->threads_asked - small->threads_asked) / span;
    series->guessed_seconds =
        weight_of(study, series) * (small_pace + along * (large_pace - small_pace));
  }
  return length_of(study);
}
