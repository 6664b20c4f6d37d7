// A scaling study: one workload, timed several times on each of several teams.
#ifndef CLI_BENCH_STUDY_H
#define CLI_BENCH_STUDY_H

#include "cli/bench/statistics.h"
#include "cli/output.h"

// Goes up whenever a default size or a signature changes: times do not compare across versions.
enum { WORKLOAD_VERSION = 1 };

enum { MOST_WARNINGS = 16, WARNING_ROOM = 256 };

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
  double *seconds;           // of each sample
  int *threads;              // that ran in each sample
  double *busy_seconds;      // threads_asked of them for each sample
  nq_thread_report *reports; // likewise
  Figures figures;
} Series;

typedef struct {
  nq_options options; // the workload and the placement
  nq_machine machine;
  bool weak; // each thread adds a copy of the board
  int repeats;
  Series *series; // from the smallest team, which is the baseline
  int series_count;

  nq_kernel kernel;      // that ran
  uint64_t units, nodes; // of one copy of the board
  char workload[SHORT_TEXT], signature[2 * SHORT_TEXT];
  char warnings[MOST_WARNINGS][WARNING_ROOM];
  int warning_count;
} Study;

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

// measure.c: warms up, says how long it will take, and takes the samples. A wrong count is EXIT_NO.
ExitCode measure_study(Study *study, Counter count);

// figures.c
void work_out_figures(Study *study);

// warnings.c: each goes to standard error once, and is kept for the report.
__attribute__((format(printf, 2, 3))) void warn_of(Study *study, const char *format, ...);
void warn_of_conditions(Study *study);
void warn_of_figures(Study *study);

// report_text.c, report_csv.c and report_json.c
void print_study_text(const Study *study);
void print_study_csv(const Study *study);
json_t *study_json(const Study *study); // NULL if memory is short

#endif
