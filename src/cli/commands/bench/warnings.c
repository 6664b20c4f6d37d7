// What spoils a measurement.
#include "cli/commands/bench/study.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

static const double NOISY_SPREAD = 0.05, SHORT_SAMPLE = 1;
static const double BUSY_LOAD = 0.25; // a hardware thread

void warn_of(Study *study, const char *format, ...) {
  char text[WARNING_ROOM];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  for (int i = 0; i < study->warning_count; i++)
    if (strcmp(study->warnings[i], text) == 0)
      return;
  if (study->warning_count < MOST_WARNINGS)
    memcpy(study->warnings[study->warning_count++], text, sizeof text);
  else
    print_warning(text, NULL);
}

void show_warnings(Study *study) {
  while (study->warnings_shown < study->warning_count)
    print_warning(study->warnings[study->warnings_shown++], NULL);
}

void warn_of_conditions(Study *study) {
  const nq_machine *machine = &study->machine;
  const int largest = largest_series(study)->threads_asked;
  if (largest > machine->usable_threads)
    warn_of(study, "a team of %d oversubscribes the CPUs that this process may use, which are %d",
            largest, machine->usable_threads);
  if (machine->cpu_quota > 0)
    warn_of(study, "a quota of %.2f CPUs applies, and throttles any team that would use more",
            machine->cpu_quota);
  if (machine->load > BUSY_LOAD * machine->hardware_threads)
    warn_of(study, "the load was %.2f at the start: other work may share the CPUs", machine->load);
  if (strcmp(machine->governor, "performance") != 0 && strcmp(machine->governor, "unknown") != 0)
    warn_of(study, "the CPU governor is %s, not performance: the clock may vary",
            machine->governor);
}

static void warn_of_small_teams(Study *study) {
  for (const Series *series = study->series; series < study->series + study->series_count;
       series++) {
    for (int sample = 0; sample < series->samples; sample++) {
      if (series->threads[sample] < series->threads_asked) {
        warn_of(study, "a team of %d ran in place of %d: see OMP_THREAD_LIMIT and OMP_DYNAMIC",
                series->threads[sample], series->threads_asked);
        return;
      }
    }
  }
}

static int size_to_suggest(const Study *study, double seconds) {
  const double steps = ceil(log(SHORT_SAMPLE / seconds) / log(growth_of(study)));
  return (int)fmin(study->options.n + steps, NQ_MAX_N);
}

void warn_of_figures(Study *study) {
  const Figures *noisiest = &study->series->figures, *quickest = noisiest, *crowded = NULL;
  for (int i = 0; i < study->series_count; i++) {
    const Figures *figures = &study->series[i].figures;
    if (figures->spread > noisiest->spread)
      noisiest = figures;
    if (figures->median_seconds < quickest->median_seconds)
      quickest = figures;
    if (figures->cpus_used < figures->threads && figures->threads <= study->machine.usable_threads)
      crowded = figures;
  }
  warn_of_small_teams(study);
  if (crowded)
    warn_of(study, "the team of %d finished on only %d of the CPUs: see --bind", crowded->threads,
            crowded->cpus_used);
  if (noisiest->spread > NOISY_SPREAD)
    warn_of(study, "noise: the samples of the team of %d spread by %.1f%%; try more with --repeat",
            noisiest->threads, 100 * noisiest->spread);
  if (quickest->median_seconds < SHORT_SAMPLE)
    warn_of(study,
            "the team of %d took under a second, so starting up weighs on its time: try a larger "
            "size, such as %d, or let --min-time 1s choose one",
            quickest->threads, size_to_suggest(study, quickest->median_seconds));
}
