// A study for spreadsheets and plot-scaling. Each row stands alone, so that reports can be joined.
#include "cli/bench/study.h"

#include <math.h>
#include <string.h>

// Each of these prints a field and the comma after it.

static void print_text(const char *text) {
  const char *quote = strpbrk(text, ",\"\r\n") ? "\"" : "";
  fputs(quote, stdout);
  for (; *text; text++)
    printf(*text == '"' ? "\"%c" : "%c", *text);
  printf("%s,", quote);
}

static void print_figure(double value) {
  if (isfinite(value))
    printf("%.6g", value);
  putchar(',');
}

static void print_list(const double *values, int count) {
  for (int i = 0; i < count; i++)
    printf("%s%.6g", i ? " " : "", values[i]);
  putchar(',');
}

static void print_row(const Study *study, const Series *series) {
  const Figures *figures = &series->figures;
  print_text(study->machine.host);
  printf("%s,%d,%s,%s,%s,%s,", study->workload, study->options.n, study->weak ? "weak" : "strong",
         nq_kernel_name(study->kernel), study->signature, nq_bind_name(study->options.bind));
  printf("%d,%d,%d,", figures->threads, series->threads_asked, study->series->figures.threads);
  print_figure(figures->median_seconds);
  print_figure(figures->spread);
  print_figure(figures->scaling.speedup);
  print_figure(figures->scaling.efficiency);
  print_figure(figures->scaling.karp_flatt);
  print_figure(figures->nodes_per_second);
  print_figure(figures->imbalance);
  printf("%d,%d,%d,%d,", figures->cpus_used, figures->sockets_used, figures->smt_threads,
         figures->slow_threads);
  print_list(series->seconds, study->repeats);
  print_list(figures->busy_seconds, figures->threads);
  for (int thread = 0; thread < figures->threads; thread++)
    printf("%d%c", figures->reports[thread].cpu, thread + 1 < figures->threads ? ' ' : ',');
  print_text(study->machine.cpu_model);
  print_text(study->machine.compiler);
  print_text(study->machine.flags);
  puts(nq_version());
}

void print_study_csv(const Study *study) {
  puts("host,workload,n,scaling,kernel,signature,bind,threads,threads_asked,baseline_threads,"
       "median_seconds,spread,speedup,efficiency,karp_flatt,nodes_per_second,imbalance,"
       "cpus_used,sockets_used,smt_threads,slow_threads,samples,busy_seconds,cpus,"
       "cpu_model,compiler,flags,version");
  for (int i = 0; i < study->series_count; i++)
    print_row(study, &study->series[i]);
}
