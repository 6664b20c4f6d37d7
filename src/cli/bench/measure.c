// Takes a study's samples, and checks every count.
#include "cli/bench/study.h"

#include <inttypes.h>
#include <math.h>

// The warm-up counts ever larger boards, until one takes this long or is the study's own.
static const double WARM_SECONDS = 0.25;
enum { FIRST_WARM_SIZE = 10 };

typedef struct {
  Study *study;
  Counter count;
  double *busy_seconds; // where the running count's threads go
  nq_thread_report *reports;
  double elapsed;                      // in finished samples
  double weight, weight_done, weights; // of the running sample, those before it, and them all
} Sampler;

static void keep_thread(const nq_thread_report *report, void *context) {
  const Sampler *sampler = context;
  sampler->reports[report->thread] = *report;
  sampler->busy_seconds[report->thread] = report->busy_seconds;
}

static void keep_warning(const char *message, void *context) {
  warn_of(((Sampler *)context)->study, "%s", message);
}

// Shows the progress of the whole study in place of one count's.
static int follow_study(const nq_progress *progress, void *context) {
  const Sampler *sampler = context;
  nq_progress whole = *progress;
  whole.fraction = (sampler->weight_done + progress->fraction * sampler->weight) / sampler->weights;
  whole.seconds = sampler->weight > 0 ? sampler->elapsed + progress->seconds : 0;
  whole.seconds_left = whole.fraction > 0 ? whole.seconds * (1 / whole.fraction - 1) : -1;
  return sampler->study->options.on_progress(&whole, NULL);
}

static nq_uint128 multiple_of(nq_uint128 value, int times) {
  nq_uint128 sum = {0, 0};
  for (int i = 0; i < times; i++) {
    sum.low += value.low;
    sum.high += value.high + (sum.low < value.low);
  }
  return sum;
}

static ExitCode check_count(const nq_result *result, int n, int copies) {
  nq_reference published = NQ_INIT(nq_reference);
  nq_published(NQ_SEQUENCE_ALL, n, &published);
  const nq_uint128 found = result->values[0], right = multiple_of(published.values[0], copies);
  if (found.low == right.low && found.high == right.high)
    return EXIT_DONE;
  char found_digits[NQ_DIGITS], right_digits[NQ_DIGITS];
  return complain(EXIT_NO,
                  "WRONG COUNT: n = %d on a team of %d came out as %s, but must be %s. Suspect the "
                  "hardware or the build, and run nqueens verify",
                  n, result->threads, nq_format(found, found_digits),
                  nq_format(right, right_digits));
}

// Counts a board on the series' team, and leaves the threads' details in the place of `sample`.
static ExitCode count_board(Sampler *sampler, const Series *series, int sample, int n,
                            nq_result *result) {
  const int copies = copies_of(sampler->study, series);
  sampler->busy_seconds = series->busy_seconds + sample * series->threads_asked;
  sampler->reports = series->reports + sample * series->threads_asked;
  nq_options options = sampler->study->options;
  options.n = n;
  options.threads = series->threads_asked;
  options.copies = (uint64_t)copies;
  options.on_progress = follow_study;
  options.on_warning = keep_warning;
  options.on_thread = keep_thread;
  options.context = sampler;
  nq_error error;
  ExitCode code = report_status(sampler->count(&options, result, &error), &error);
  return code ? code : check_count(result, n, copies);
}

// The time of a sample, as a multiple of one thread's time for one board, if it scales perfectly.
static double weight_of(const Study *study, const Series *series) {
  const nq_machine *machine = &study->machine;
  const double cpus = fmin(machine->cpu_quota > 0 ? machine->cpu_quota : INFINITY,
                           fmax(1, machine->usable_threads));
  return copies_of(study, series) / fmin(series->threads_asked, cpus);
}

// Wakes the largest team's cores, and guesses one thread's time for the study's board.
static ExitCode warm_up(Sampler *sampler, double *board_seconds) {
  const Study *study = sampler->study;
  const Series *largest = &study->series[study->series_count - 1];
  const int last = study->options.n;
  for (int n = last < FIRST_WARM_SIZE ? last : FIRST_WARM_SIZE;; n++) {
    nq_result result = NQ_INIT(nq_result);
    ExitCode code = count_board(sampler, largest, 0, n, &result);
    *board_seconds = result.seconds / weight_of(study, largest) * pow(growth_of(study), last - n);
    if (code || n == last || result.seconds >= WARM_SECONDS)
      return code;
  }
}

static ExitCode take_sample(Sampler *sampler, Series *series, int sample) {
  Study *study = sampler->study;
  nq_result result = NQ_INIT(nq_result);
  sampler->weight = weight_of(study, series);
  ExitCode code = count_board(sampler, series, sample, study->options.n, &result);
  if (code)
    return code;
  sampler->weight_done += sampler->weight;
  sampler->elapsed += result.seconds;
  series->seconds[sample] = result.seconds;
  series->threads[sample] = result.threads;
  const uint64_t nodes = result.nodes / (uint64_t)copies_of(study, series);
  if (!*study->signature) {
    study->kernel = result.kernel;
    study->units = result.units;
    study->nodes = nodes;
    snprintf(study->signature, sizeof study->signature, "u%" PRIu64 "-n%" PRIu64, result.units,
             nodes);
  } else if (result.units != study->units || nodes != study->nodes) {
    warn_of(study, "the samples did not all do the same work: the signature is the first one's");
  }
  return EXIT_DONE;
}

ExitCode measure_study(Study *study, Counter count) {
  Sampler sampler = {.study = study, .count = count};
  for (int i = 0; i < study->series_count; i++)
    sampler.weights += study->repeats * weight_of(study, &study->series[i]);
  double board_seconds = 0;
  ExitCode code = warm_up(&sampler, &board_seconds);
  if (code)
    return code;
  char duration[SHORT_TEXT];
  note("%s at n = %d will take about %s (teams: %d, samples of each: %d)", study->workload,
       study->options.n, format_duration(board_seconds * sampler.weights, duration),
       study->series_count, study->repeats);
  // Every team has its turn before any has another, so that a drift in speed touches them alike.
  for (int sample = 0; sample < study->repeats && !code; sample++)
    for (int i = 0; i < study->series_count && !code; i++)
      code = take_sample(&sampler, &study->series[i], sample);
  status_line(NULL);
  return code;
}
