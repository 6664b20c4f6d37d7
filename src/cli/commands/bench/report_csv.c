// A study for spreadsheets. Each row stands alone, so that reports can be joined.
#include "cli/commands/bench/study.h"
#include "cli/safe_text.h"

#include <math.h>

// Each of these prints a field and the comma after it.

static void print_text(FILE *stream, const char *text) {
  print_csv_text(stream, text);
  fputc(',', stream);
}

static void print_figure(FILE *stream, double value) {
  if (isfinite(value))
    fprintf(stream, "%.6g", value);
  fputc(',', stream);
}

static void print_list(FILE *stream, const double *values, int count) {
  for (int i = 0; i < count; i++)
    fprintf(stream, "%s%.6g", i ? " " : "", values[i]);
  fputc(',', stream);
}

static void print_figures(FILE *stream, const Series *series) {
  const Figures *figures = &series->figures;
  print_figure(stream, figures->median_seconds);
  print_figure(stream, figures->spread);
  print_figure(stream, figures->scaling.speedup);
  print_figure(stream, figures->scaling.efficiency);
  print_figure(stream, figures->scaling.karp_flatt);
  print_figure(stream, figures->nodes_per_second);
  print_figure(stream, figures->imbalance);
  fprintf(stream, "%d,%d,%d,%d,", figures->cpus_used, figures->sockets_used, figures->smt_threads,
          figures->slow_threads);
  print_list(stream, series->seconds, series->samples);
  print_list(stream, figures->busy_seconds, figures->threads);
  for (int thread = 0; thread < figures->threads; thread++)
    fprintf(stream, "%d%c", figures->reports[thread].cpu,
            thread + 1 < figures->threads ? ' ' : ',');
}

static void print_change(FILE *stream, const Change *change) {
  print_figure(stream, change->verdict ? change->seconds_before : NAN);
  print_figure(stream, change->verdict ? change->ratio : NAN);
  print_figure(stream, change->verdict ? change->noise : NAN);
  fprintf(stream, "%s,", verdict_name(change->verdict));
}

static void print_row(FILE *stream, const Study *study, const Series *series) {
  print_text(stream, study->machine.host);
  fprintf(stream, "%s,%d,%s,%s,%s,%s,", study->workload, study->options.n, scaling_name(study),
          nq_kernel_name(study->kernel), study->signature, nq_bind_name(study->options.bind));
  fprintf(stream, "%d,%d,%d,", series->figures.threads, series->threads_asked,
          study->series->figures.threads);
  print_figures(stream, series);
  print_text(stream, study->machine.cpu_model);
  print_text(stream, study->machine.compiler);
  print_text(stream, study->machine.flags);
  print_text(stream, nq_version());
  print_text(stream, study->label);
  print_change(stream, &series->change);
  print_text(stream, study->date);
  print_text(stream, study->system);
  fputs(study->interrupted ? "no\n" : "yes\n", stream);
}

void print_study_csv(FILE *stream, const Study *study) {
  fputs("host,workload,n,scaling,kernel,signature,bind,threads,threads_asked,baseline_threads,"
        "median_seconds,spread,speedup,efficiency,karp_flatt,nodes_per_second,imbalance,"
        "cpus_used,sockets_used,smt_threads,slow_threads,samples,busy_seconds,cpus,"
        "cpu_model,compiler,flags,version,label,seconds_before,change,noise,verdict,"
        "date,system,complete\n",
        stream);
  for (int i = 0; i < study->series_count; i++)
    print_row(stream, study, &study->series[i]);
}
