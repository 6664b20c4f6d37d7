// A scaling study: one workload, timed several times on each of several teams.
#ifndef CLI_COMMANDS_BENCH_STUDY_H
#define CLI_COMMANDS_BENCH_STUDY_H

#include "base/counts.h"
#include "cli/commands/bench/statistics.h"
#include "cli/output.h"

enum { MOST_WARNINGS = 32, WARNING_ROOM = 256 };

// What one team's samples come to. The threads' details are those of the median sample.
typedef struct {
  int threads; // that really ran
  double median_seconds, spread, nodes_per_second, imbalance;
  Scaling scaling;
  const double *busy_seconds;
  const nq_thread_report *reports;
  int cpus_used;
  int sockets_used, smt_threads, slow_threads; // all 0 unless the threads were pinned
} Figures;

// The measurements of one team size.
typedef struct {
  int threads_asked;
  double guessed_seconds;    // of a sample, before any is taken
  int samples;               // taken so far
  double *seconds;           // of each sample
  int *threads;              // that ran in each sample
  double *busy_seconds;      // threads_asked of them for each sample
  nq_thread_report *reports; // likewise
  Figures figures;
  Change change; // since the baseline report
} Series;

typedef struct {
  nq_options options; // the workload and the placement
  nq_machine machine;
  const char *label; // empty if there is none
  bool weak;         // each thread adds a copy of the board
  int repeats;
  double least_seconds; // if above 0, the board is chosen so that a sample lasts this long
  Series *series;       // from the smallest team, against which speedups are taken
  int series_count;
  json_t *baseline; // the earlier report to compare with, or NULL
  double tolerance; // a fraction

  bool interrupted; // so the teams lack samples, and those with none are left out
  char date[SHORT_TEXT], system[3 * SHORT_TEXT];
  int warm_n; // the warm-up's last board, on the largest team
  double warm_seconds;
  nq_kernel kernel; // that ran
  uint64_t units;   // of one copy of the board, as are the nodes
  uint128 nodes;
  char workload[SHORT_TEXT], signature[SHORT_TEXT + NQ_DIGITS];
  char warnings[MOST_WARNINGS][WARNING_ROOM];
  int warning_count, warnings_shown;
} Study;

static inline const Series *largest_series(const Study *study) {
  return &study->series[study->series_count - 1];
}

static inline const char *scaling_name(const Study *study) {
  return study->weak ? "weak" : "strong";
}

static inline bool was_compared(const Study *study) {
  for (int i = 0; i < study->series_count; i++)
    if (study->series[i].change.verdict)
      return true;
  return false;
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
void drop_teams_without_samples(Study *study);
void release_study(Study *study);

// measure.c. A wrong count is EXIT_NO.
// Wakes the largest team's cores, and learns the workload's name.
ExitCode warm_up(Study *study, Counter count);
// Says how long it will take, and takes the samples. After a signal that is EXIT_INCOMPLETE.
ExitCode measure_study(Study *study, Counter count);

// forecast.c, after the warm-up.
// The least board on which the largest team is guessed to take so long.
int size_that_lasts(const Study *study, double seconds);
// Guesses each team's seconds, and returns the whole study's.
double forecast_study(Study *study);

// figures.c
void work_out_figures(Study *study);

// baseline.c. What cannot be compared is EXIT_USAGE.
ExitCode read_baseline(const char *path, Study *study);
int threads_asked_of(const json_t *team);
ExitCode check_baseline(const Study *study); // as far as is known after the warm-up
ExitCode compare_with_baseline(Study *study);
ExitCode note_slower_teams(const Study *study); // EXIT_NO if there are any

// warnings.c: each is kept once for the report, and goes to standard error when they are shown.
__attribute__((format(printf, 2, 3))) void warn_of(Study *study, const char *format, ...);
void warn_of_conditions(Study *study);
void warn_of_figures(Study *study);
void show_warnings(Study *study);

// report_text.c, report_csv.c and report_json.c
void print_study_text(const Study *study, bool details);
void print_study_csv(FILE *stream, const Study *study);
json_t *study_json(const Study *study); // NULL if memory is short

// outputs.c. The check comes before the study; a failure to write one file does not stop the rest.
ExitCode check_outputs(const Words *paths);
ExitCode write_outputs(const Study *study, const Words *paths);

#endif
