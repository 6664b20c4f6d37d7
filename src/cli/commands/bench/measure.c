// Takes a study's samples, and checks every count.
#include "cli/commands/bench/study.h"

#include <inttypes.h>
#include <math.h>

// The warm-up counts ever larger boards, until one is the study's own or takes this long.
static const double WARM_SECONDS = 0.25;
enum { FIRST_WARM_SIZE = 10 };

typedef struct {
  Study *study;
  Counter count;
  double elapsed;                            // in finished samples
  double weight, weight_done, weight_in_all; // of the running sample, those before it, and all
  uint128 first_count;                       // of one copy, in the first sample
} Timer;

static void keep_warning(const char *message, void *context) {
  warn_of(((Timer *)context)->study, "%s", message);
}

// Shows the progress of the whole study in place of one count's, and none of the warm-up.
static int follow_study(const nq_progress *progress, void *context) {
  const Timer *timer = context;
  nq_progress whole = {.seconds_left = -1};
  if (timer->weight > 0) {
    const double done = timer->weight_done + progress->fraction * timer->weight;
    whole.fraction = done / timer->weight_in_all;
    whole.seconds = timer->elapsed + progress->seconds;
    whole.seconds_left = done > 0 ? whole.seconds * (1 / whole.fraction - 1) : -1;
  }
  return timer->study->options.on_progress(&whole, NULL);
}

static ExitCode check_count(Timer *timer, const nq_result *result, int n, unsigned copies) {
  const uint128 found = from_halves(result->values[0]);
  nq_reference published = NQ_INIT(nq_reference);
  const bool known = nq_published(NQ_SEQUENCE_ALL, n, &published);
  if (!known && !timer->first_count) {
    warn_of(timer->study, "n = %d has no published count, so the samples only check each other", n);
    timer->first_count = found / copies;
  }
  const uint128 right = copies * (known ? from_halves(published.values[0]) : timer->first_count);
  if (found == right)
    return EXIT_DONE;
  return complain(EXIT_NO,
                  "WRONG COUNT: n = %d on a team of %d came out as %s, but %s %s. Suspect the "
                  "hardware or the build, and run nqueens verify",
                  n, result->threads, DECIMAL(result->values[0]),
                  known ? "must be" : "the first sample makes it", DECIMAL(to_halves(right)));
}

// Counts a board on the series' team, and leaves the threads' details in the place of `sample`.
static ExitCode count_board(Timer *timer, const Series *series, int sample, int n,
                            nq_result *result) {
  const unsigned copies = (unsigned)copies_of(timer->study, series);
  nq_options options = timer->study->options;
  options.n = n;
  options.threads = series->threads_asked;
  options.copies = copies;
  options.on_progress = follow_study;
  options.on_warning = keep_warning;
  options.thread_reports = series->reports + sample * series->threads_asked;
  options.context = timer;
  nq_error error;
  const nq_status status = timer->count(&options, result, &error);
  return result->complete ? check_count(timer, result, n, copies) : report_status(status, &error);
}

ExitCode warm_up(Study *study, Counter count) {
  Timer timer = {.study = study, .count = count};
  const bool chooses = study->least_seconds > 0;
  const int last = chooses ? NQ_MAX_N : study->options.n;
  for (int n = last < FIRST_WARM_SIZE ? last : FIRST_WARM_SIZE;; n++) {
    nq_result result = NQ_INIT(nq_result);
    const ExitCode code = count_board(&timer, largest_series(study), 0, n, &result);
    study->options.n = chooses ? n : last;
    study->guessed_seconds = result.seconds * pow(growth_of(study), study->options.n - n);
    snprintf(study->workload, sizeof study->workload, "%s-v%d",
             nq_engine_name(study->options.engine), result.unit_version);
    if (code || n == last || result.seconds >= (chooses ? study->least_seconds : WARM_SECONDS))
      return code;
  }
}

// The time of a sample, as a multiple of one thread's time for one board, if it scales perfectly.
static double weight_of(const Study *study, const Series *series) {
  const nq_machine *machine = &study->machine;
  const double cpus = fmin(machine->cpu_quota > 0 ? machine->cpu_quota : INFINITY,
                           fmax(1, machine->usable_threads));
  return copies_of(study, series) / fmin(series->threads_asked, cpus);
}

static ExitCode take_sample(Timer *timer, Series *series, int sample) {
  Study *study = timer->study;
  nq_result result = NQ_INIT(nq_result);
  timer->weight = weight_of(study, series);
  ExitCode code = count_board(timer, series, sample, study->options.n, &result);
  if (code)
    return code;
  timer->weight_done += timer->weight;
  timer->elapsed += result.seconds;
  series->seconds[sample] = result.seconds;
  series->threads[sample] = result.threads;
  series->samples++;
  if (result.threads < series->threads_asked)
    warn_of(study, "a team of %d ran in place of %d: see OMP_THREAD_LIMIT and OMP_DYNAMIC",
            result.threads, series->threads_asked);
  const uint128 nodes = from_halves(result.all_nodes) / (unsigned)copies_of(study, series);
  if (!*study->signature) {
    study->kernel = result.kernel;
    study->units = result.units;
    study->nodes = nodes;
    snprintf(study->signature, sizeof study->signature, "u%" PRIu64 "-n%s", result.units,
             DECIMAL(to_halves(nodes)));
  } else if (result.units != study->units || nodes != study->nodes) {
    warn_of(study, "the samples did not all do the same work: the signature is the first one's");
  }
  return EXIT_DONE;
}

ExitCode measure_study(Study *study, Counter count) {
  Timer timer = {.study = study, .count = count};
  for (size_t i = 0; i < study->series_count; i++)
    timer.weight_in_all += study->repeats * weight_of(study, &study->series[i]);
  const double seconds =
      study->guessed_seconds * timer.weight_in_all / weight_of(study, largest_series(study));
  note("%s at n = %d will take about %s, at a guess (teams: %zu, samples of each: %d)",
       study->workload, study->options.n, in_time(seconds).text, study->series_count,
       study->repeats);
  // Every team has its turn before any has another, so that a drift in speed touches them alike.
  ExitCode code = EXIT_DONE;
  for (int sample = 0; sample < study->repeats && !code; sample++)
    for (size_t i = 0; i < study->series_count && !code; i++)
      code = take_sample(&timer, &study->series[i], sample);
  status_line(NULL);
  return code;
}
