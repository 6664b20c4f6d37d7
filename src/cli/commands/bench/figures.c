// Reduces each team's samples to the figures that the reports print.
#include "cli/commands/bench/study.h"

static void tally_seats(Figures *figures) {
  for (int thread = 0; thread < figures->threads; thread++) {
    const nq_thread_report *report = &figures->reports[thread];
    bool new_cpu = report->cpu >= 0, new_socket = report->pinned;
    for (const nq_thread_report *earlier = figures->reports; earlier < report; earlier++) {
      new_cpu &= earlier->cpu != report->cpu;
      new_socket &= !earlier->pinned || earlier->socket != report->socket;
    }
    figures->cpus_used += new_cpu;
    figures->sockets_used += new_socket;
    figures->smt_threads += report->smt_sibling != 0;
    figures->slow_threads += report->slow_core != 0;
  }
}

static Timing timing_of(const Study *study, const Series *series) {
  return (Timing){series->figures.threads, copies_of(study, series),
                  series->figures.median_seconds};
}

void work_out_figures(Study *study) {
  for (Series *series = study->series; series < study->series + study->series_count; series++) {
    const int middle = middle_index(series->seconds, series->samples);
    Figures *figures = &series->figures;
    *figures = (Figures){.threads = series->threads[middle],
                         .median_seconds = median_of(series->seconds, series->samples),
                         .spread = spread_of(series->seconds, series->samples),
                         .busy_seconds = series->busy_seconds + middle * series->threads_asked,
                         .reports = series->reports + middle * series->threads_asked};
    figures->nodes_per_second =
        (double)study->nodes * copies_of(study, series) / figures->median_seconds;
    figures->imbalance = imbalance_of(figures->busy_seconds, figures->threads);
    figures->scaling = scaling_of(timing_of(study, series), timing_of(study, study->series));
    tally_seats(figures);
  }
}
