// What spoils a measurement.
#include "cli/commands/bench/study.h"
#include "cli/output.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

static const double NOISY_SPREAD = 0.05, SHORT_SAMPLE = 1;
static const double BUSY_LOAD = 0.25; // a hardware thread

void warn_of(Study *study, const char *format, ...) {
  char text[sizeof(nq_error)];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  json_t *warning = json_text(text);
  FOR_EACH (earlier, study->warnings) {
    if (json_equal(earlier, warning)) {
      json_decref(warning);
      return;
    }
  }
  print_warning(text, NULL);
  json_array_append_new(study->warnings, warning);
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

static int size_to_suggest(const Study *study, double seconds) {
  const double steps = ceil(log(SHORT_SAMPLE / seconds) / log(growth_of(study)));
  return (int)fmin(study->options.n + steps, NQ_MAX_N);
}

void warn_of_figures(Study *study, const json_t *report) {
  const json_t *noisiest = team_with(MOST, "spread", report);
  const json_t *quickest = team_with(LEAST, "median_seconds", report);
  FOR_EACH_TEAM (team, report) {
    const double threads = team_figure(team, "threads"), cpus = team_figure(team, "cpus_used");
    if (cpus < threads && threads <= study->machine.usable_threads)
      warn_of(study, "the team of %g finished on only %g of the CPUs: see --bind", threads, cpus);
  }
  if (team_figure(noisiest, "spread") > NOISY_SPREAD)
    warn_of(study, "noise: the samples of the team of %g spread by %.1f%%; try more with --repeat",
            team_figure(noisiest, "threads"), 100 * team_figure(noisiest, "spread"));
  const double seconds = team_figure(quickest, "median_seconds");
  if (seconds < SHORT_SAMPLE)
    warn_of(study,
            "the team of %g took under a second, so starting up weighs on its time: try a larger "
            "size, such as %d, or let --min-time 1s choose one",
            team_figure(quickest, "threads"), size_to_suggest(study, seconds));
}
