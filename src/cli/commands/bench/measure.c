// Takes a study's samples, and checks every count.
#include "cli/commands/bench/study.h"

#include <inttypes.h>
#include <math.h>

// The warm-up counts ever larger boards, until one takes this long or is the study's own.
static const double WARM_SECONDS = 0.25;
enum { FIRST_WARM_SIZE = 10 };

typedef struct {
  Study *study;
  Counter count;
  double elapsed; // in finished samples
  // The guessed seconds of the running sample, of those before it, and of them all.
  double guess, guess_done, guess_in_all;
  uint128 first_count; // of one copy, in the first sample
} Timer;

static void keep_warning(const char *message, void *context) {
  Study *study = ((Timer *)context)->study;
  warn_of(study, "%s", message);
  show_warnings(study);
}

// Shows the progress of the whole study in place of one count's, and none of the warm-up.
static int follow_study(const nq_progress *progress, void *context) {
  const Timer *timer = context;
  nq_progress whole = {.seconds_left = -1};
  if (timer->guess > 0) {
    const double done = timer->guess_done + progress->fraction * timer->guess;
    whole.fraction = done / timer->guess_in_all;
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
  char found_digits[NQ_DIGITS], right_digits[NQ_DIGITS];
  return complain(EXIT_NO,
                  "WRONG COUNT: n = %d on a team of %d came out as %s, but %s %s. Suspect the "
                  "hardware or the build, and run nqueens verify",
                  n, result->threads, nq_format(result->values[0], found_digits),
                  known ? "must be" : "the first sample makes it",
                  nq_format(to_halves(right), right_digits));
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
  for (int thread = 0; thread < result->threads; thread++)
    series->busy_seconds[sample * series->threads_asked + thread] =
        options.thread_reports[thread].busy_seconds;
  return result->complete ? check_count(timer, result, n, copies) : report_status(status, &error);
}

ExitCode warm_up(Study *study, Counter count) {
  Timer timer = {.study = study, .count = count};
  const bool sized = !(study->least_seconds > 0);
  const int last = sized ? study->options.n : NQ_MAX_N;
  const double enough = sized ? WARM_SECONDS : fmin(WARM_SECONDS, study->least_seconds);
  for (study->warm_n = last < FIRST_WARM_SIZE ? last : FIRST_WARM_SIZE;; study->warm_n++) {
    nq_result result = NQ_INIT(nq_result);
    ExitCode code = count_board(&timer, largest_series(study), 0, study->warm_n, &result);
    study->warm_seconds = result.seconds;
    snprintf(study->workload, sizeof study->workload, "%s-v%d",
             nq_engine_name(study->options.engine), result.unit_version);
    if (code || study->warm_n == last || result.seconds >= enough)
      return code;
  }
}

static ExitCode take_sample(Timer *timer, Series *series, int sample) {
  Study *study = timer->study;
  nq_result result = NQ_INIT(nq_result);
  timer->guess = series->guessed_seconds;
  ExitCode code = count_board(timer, series, sample, study->options.n, &result);
  if (code)
    return code;
  timer->guess_done += timer->guess;
  timer->elapsed += result.seconds;
  series->seconds[sample] = result.seconds;
  series->threads[sample] = result.threads;
  series->samples++;
  const uint128 nodes = from_halves(result.all_nodes) / (unsigned)copies_of(study, series);
  if (!*study->signature) {
    char digits[NQ_DIGITS];
    study->kernel = result.kernel;
    study->units = result.units;
    study->nodes = nodes;
    snprintf(study->signature, sizeof study->signature, "u%" PRIu64 "-n%s", result.units,
             nq_format(to_halves(nodes), digits));
  } else if (result.units != study->units || nodes != study->nodes) {
    warn_of(study, "the samples did not all do the same work: the signature is the first one's");
  }
  return EXIT_DONE;
}

ExitCode measure_study(Study *study, Counter count) {
  Timer timer = {.study = study, .count = count, .guess_in_all = forecast_study(study)};
  char duration[SHORT_TEXT];
  note("%s at n = %d will take about %s (teams: %d, samples of each: %d)", study->workload,
       study->options.n, format_duration(timer.guess_in_all, duration), study->series_count,
       study->repeats);
  // Every team has its turn before any has another, so that a drift in speed touches them alike.
  ExitCode code = EXIT_DONE;
  for (int sample = 0; sample < study->repeats && !code; sample++)
    for (int i = 0; i < study->series_count && !code; i++)
      code = take_sample(&timer, &study->series[i], sample);
  status_line(NULL);
  return code;
}
