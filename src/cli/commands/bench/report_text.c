// A study for people: its context and its table, which fit one screen, and then the details.
#include "cli/commands/bench/saved.h"
#include "cli/commands/bench/study.h"
#include "cli/machine.h"

#include <math.h>
#include <string.h>

enum { THREADS_A_LINE = 6 };

static void print_machine_briefly(const nq_machine *machine) {
  char cpu[sizeof machine->cpu_model + 3 * (size_t)SHORT_TEXT];
  snprintf(cpu, sizeof cpu, "%s (sockets: %d, cores: %d, hardware threads: %d)", machine->cpu_model,
           machine->sockets, machine->cores, machine->hardware_threads);
  print_fact("host", machine->host);
  print_fact("CPU", cpu);
}

static void print_context(const Study *study, bool details) {
  const int baseline = study->series->figures.threads;
  if (*study->label)
    print_fact("label", study->label);
  if (details)
    print_machine(&study->machine, true);
  else
    print_machine_briefly(&study->machine);
  printf("workload          %s, n = %d, %s\n", study->workload, study->options.n,
         study->weak ? "weak scaling (a board a thread)" : "strong scaling");
  printf("kernel            %s\n", nq_kernel_name(study->kernel));
  printf("signature         %s\n", study->signature);
  printf("placement         %s\n", nq_bind_name(study->options.bind));
  printf("baseline          %d thread%s\n", baseline, baseline == 1 ? "" : "s");
  if (study->interrupted)
    print_fact("incomplete", INTERRUPTED);
}

static void print_percent(int width, int decimals, double fraction) {
  if (isfinite(fraction))
    printf("  %*.*f%%", width - 1, decimals, 100 * fraction);
  else
    printf("  %*s", width, "-");
}

// Marks what this team is the first to use.
static void print_marks(const Study *study, const Series *series) {
  const Figures none = {.sockets_used = 1}, *figures = &series->figures;
  const Figures *before = series == study->series ? &none : &series[-1].figures;
  if (figures->sockets_used > 1 && figures->sockets_used > before->sockets_used)
    printf("  [%d sockets]", figures->sockets_used);
  if (figures->slow_threads && !before->slow_threads)
    printf("  [slow cores]");
  if (figures->smt_threads && !before->smt_threads)
    printf("  [SMT siblings]");
  if (figures->threads > study->machine.usable_threads)
    printf("  [oversubscribed]");
  if (figures->threads != series->threads_asked)
    printf("  [%d asked]", series->threads_asked);
}

static void print_row(const Study *study, const Series *series) {
  const Figures *figures = &series->figures;
  printf("%7d  %9.3f", figures->threads, figures->median_seconds);
  print_percent(6, 1, figures->spread);
  printf("  %7.2f", figures->scaling.speedup);
  print_percent(10, 1, figures->scaling.efficiency);
  print_percent(10, 2, figures->scaling.karp_flatt);
  printf("  %9.3e", figures->nodes_per_second);
  print_percent(9, 1, figures->imbalance);
  printf("  %4d", figures->cpus_used);
  print_marks(study, series);
  putchar('\n');
}

static void print_details(const Series *series) {
  const Figures *figures = &series->figures;
  printf("%7d  samples  ", figures->threads);
  for (int sample = 0; sample < series->samples; sample++)
    printf(" %.3f", series->seconds[sample]);
  for (int thread = 0; thread < figures->threads; thread++) {
    if (thread % THREADS_A_LINE == 0)
      printf("\n%9s%-9s", "", thread ? "" : "busy@CPU");
    printf(" %.3f@%d", figures->busy_seconds[thread], figures->reports[thread].cpu);
  }
  putchar('\n');
}

// Names each condition that was otherwise in the baseline.
static void print_differences(const Study *study) {
  json_t *report = study_json(study);
  for (const char *const *key = CONDITIONS; report && *key; key++) {
    const char *before = text_fact(study->baseline, *key);
    char name[SHORT_TEXT];
    snprintf(name, sizeof name, "its %s", *key);
    if (*before && strcmp(before, text_fact(report, *key)) != 0)
      print_fact(name, before);
  }
  json_decref(report);
}

static void print_comparison(const Study *study) {
  putchar('\n');
  print_fact("compared with", text_fact(study->baseline, "file"));
  if (*text_fact(study->baseline, "label"))
    print_fact("its label", text_fact(study->baseline, "label"));
  print_differences(study);
  printf("tolerance         %g%%\n", 100 * study->tolerance);
  printf("\nthreads   before s      now s    change    noise  verdict\n");
  for (const Series *series = study->series; series <= largest_series(study); series++) {
    const Change *change = &series->change;
    printf("%7d  ", series->figures.threads);
    if (!change->verdict) {
      printf("%9s  %9.3f  %8s  %7s  not compared\n", "-", series->figures.median_seconds, "-", "-");
      continue;
    }
    printf("%9.3f  %9.3f  %+7.1f%%", change->seconds_before, series->figures.median_seconds,
           100 * change->ratio);
    print_percent(7, 1, change->noise);
    printf("  %s\n", verdict_name(change->verdict));
  }
}

void print_study_text(const Study *study, bool details) {
  print_context(study, details);
  printf("\nthreads   median s  spread  speedup  efficiency  Karp-Flatt    nodes/s  imbalance"
         "  CPUs\n");
  for (int i = 0; i < study->series_count; i++)
    print_row(study, &study->series[i]);
  if (was_compared(study))
    print_comparison(study);
  printf("\nthreads  seconds\n");
  for (int i = 0; i < study->series_count; i++)
    print_details(&study->series[i]);
  putchar('\n');
  print_fact("date", study->date);
  print_fact("system", study->system);
  if (!details)
    print_machine(&study->machine, false);
}
