// A scaling study: one workload, timed several times on each of several teams. Its samples become
// a report, which is the same as a saved one, and all that is printed or drawn comes from that.
#ifndef CLI_COMMANDS_BENCH_STUDY_H
#define CLI_COMMANDS_BENCH_STUDY_H

#include "base/counts.h"
#include "cli/commands/bench/saved.h"

// The measurements of one team size.
typedef struct {
  int threads_asked;
  int samples;                  // taken so far
  double seconds[MOST_SAMPLES]; // of each sample
  int threads[MOST_SAMPLES];    // that ran in each sample
  nq_thread_report *reports;    // threads_asked of them for each sample
} Series;

typedef struct {
  nq_options options; // the workload and the placement
  nq_machine machine;
  const char *label; // empty if there is none
  bool weak;         // each thread adds a copy of the board
  int repeats;
  double least_seconds; // if above 0, the board is chosen so that a sample lasts this long
  Series *series;       // from the smallest team, against which speedups are taken
  size_t series_count;
  json_t *baseline; // the earlier report to compare with, or NULL
  double tolerance; // a fraction

  bool interrupted;       // so the teams lack samples, and the larger ones may have none
  double guessed_seconds; // of a sample on the largest team, by the warm-up
  nq_kernel kernel;       // that ran
  uint64_t units;         // of one copy of the board, as are the nodes
  uint128 nodes;
  char workload[SHORT_TEXT], signature[SHORT_TEXT + NQ_DIGITS];
  json_t *warnings;
} Study;

static inline const Series *largest_series(const Study *study) {
  return &study->series[study->series_count - 1];
}

static inline const char *scaling_name(const Study *study) {
  return study->weak ? "weak" : "strong";
}

static inline int copies_of(const Study *study, const Series *series) {
  return study->weak ? series->threads_asked : 1;
}

// Roughly how many times longer the next size takes.
static inline double growth_of(const Study *study) {
  return study->options.engine == NQ_ENGINE_CHECKERBOARD ? 5 : 7;
}

// design.c: reads the arguments and fills in the defaults. Release the study even if this fails.
ExitCode design_study(Arguments *arguments, Study *study);
void release_study(Study *study);

// measure.c. A wrong count is EXIT_NO.
// Wakes the largest team's cores, learns the workload's name, and chooses any size that is open.
ExitCode warm_up(Study *study, Counter count);
// Says how long it will take, and takes the samples. After a signal that is EXIT_INCOMPLETE.
ExitCode measure_study(Study *study, Counter count);

// report.c
json_t *report_of(const Study *study);

// baseline.c. What cannot be compared is EXIT_USAGE, and a slower team is EXIT_NO.
ExitCode read_baseline(const char *path, Study *study);
ExitCode check_baseline(const Study *study); // as far as is known after the warm-up
ExitCode compare_with_baseline(Study *study, json_t *report);

// warnings.c: each goes once to standard error, and into the report.
__attribute__((format(printf, 2, 3))) void warn_of(Study *study, const char *format, ...);
void warn_of_conditions(Study *study);
void warn_of_figures(Study *study, const json_t *report);

// text.c
void print_study_text(const Study *study, const json_t *report, bool details);

#endif
