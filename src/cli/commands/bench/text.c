// A study for people: its context and its table, which fit one screen, and any details.
#include "cli/commands/bench/study.h"
#include "cli/result.h"

#include <math.h>
#include <string.h>

enum { THREADS_A_LINE = 6 };

static void print_context(const Study *study, const json_t *report, bool details) {
  const nq_machine *machine = &study->machine;
  const double baseline = number_fact(report, "baseline_threads");
  if (*study->label)
    print_fact("label", study->label);
  if (details) {
    print_machine(machine);
    print_fact("date", json_string_value(json_object_get(report, "date")));
    print_fact("system", json_string_value(json_object_get(report, "system")));
  } else {
    print_fact("host", machine->host);
    print_fact("CPU",
               phrase("%s (sockets: %d, cores: %d, hardware threads: %d)", machine->cpu_model,
                      machine->sockets, machine->cores, machine->hardware_threads)
                   .text);
  }
  printf("workload          %s, n = %d, %s\n", study->workload, study->options.n,
         study->weak ? "weak scaling (a board a thread)" : "strong scaling");
  printf("kernel            %s\n", nq_kernel_name(study->kernel));
  printf("signature         %s\n", study->signature);
  printf("placement         %s\n", nq_bind_name(study->options.bind));
  printf("baseline          %g thread%s\n", baseline, baseline == 1 ? "" : "s");
  if (study->interrupted)
    print_fact("incomplete", INTERRUPTED);
}

static void print_percent(int width, int decimals, double fraction) {
  if (isfinite(fraction))
    printf("  %*.*f%%", width - 1, decimals, 100 * fraction);
  else
    printf("  %*s", width, "-");
}

// `before` is the next smaller team, or NULL.
static bool is_first_to_use(const json_t *team, const json_t *before, const char *key) {
  return team_figure(team, key) > 0 && !(team_figure(before, key) > 0);
}

static void print_row(const Study *study, const json_t *team, const json_t *before) {
  const double threads = team_figure(team, "threads"), sockets = team_figure(team, "sockets_used");
  printf("%7g  %9.3f", threads, team_figure(team, "median_seconds"));
  print_percent(6, 1, team_figure(team, "spread"));
  printf("  %7.2f", team_figure(team, "speedup"));
  print_percent(10, 1, team_figure(team, "efficiency"));
  print_percent(10, 2, team_figure(team, "karp_flatt"));
  printf("  %9.3e", team_figure(team, "nodes_per_second"));
  print_percent(9, 1, team_figure(team, "imbalance"));
  printf("  %4g", team_figure(team, "cpus_used"));
  if (sockets > fmax(1, team_figure(before, "sockets_used")))
    printf("  [%g sockets]", sockets);
  printf("%s%s%s", is_first_to_use(team, before, "slow_threads") ? "  [slow cores]" : "",
         is_first_to_use(team, before, "smt_threads") ? "  [SMT siblings]" : "",
         threads > study->machine.usable_threads ? "  [oversubscribed]" : "");
  if (threads != threads_asked_of(team))
    printf("  [%d asked]", threads_asked_of(team));
  putchar('\n');
}

static void print_details(const json_t *team) {
  printf("%7g  samples  ", team_figure(team, "threads"));
  FOR_EACH (sample, json_object_get(team, "samples")) {
    printf(" %.3f", json_number_value(sample));
  }
  FOR_EACH (busy, json_object_get(team, "busy_seconds")) {
    if (busy_place % THREADS_A_LINE == 0)
      printf("\n%9s%-9s", "", busy_place ? "" : "busy@CPU");
    printf(" %.3f@%g", json_number_value(busy),
           json_number_value(json_array_get(json_object_get(team, "cpus"), busy_place)));
  }
  putchar('\n');
}

static void print_comparison(const Study *study, const json_t *report) {
  putchar('\n');
  print_fact("compared with", file_of(study->baseline));
  if (*text_fact(study->baseline, "label"))
    print_fact("its label", text_fact(study->baseline, "label"));
  for (const char *const *key = CONDITIONS; *key; key++) {
    const char *before = text_fact(study->baseline, *key);
    if (*before && strcmp(before, text_fact(report, *key)) != 0)
      print_fact(phrase("its %s", *key).text, before);
  }
  printf("tolerance         %g%%\n", 100 * study->tolerance);
  printf("\nthreads   before s      now s    change    noise  verdict\n");
  FOR_EACH_TEAM (team, report) {
    const json_t *change = change_of(report, team);
    const double now = team_figure(team, "median_seconds");
    printf("%7g  ", team_figure(team, "threads"));
    if (!change) {
      printf("%9s  %9.3f  %8s  %7s  not compared\n", "-", now, "-", "-");
      continue;
    }
    printf("%9.3f  %9.3f  %+7.1f%%", team_figure(change, "seconds_before"), now,
           100 * team_figure(change, "change"));
    print_percent(7, 1, team_figure(change, "noise"));
    printf("  %s\n", json_string_value(json_object_get(change, "verdict")));
  }
}

void print_study_text(const Study *study, const json_t *report, bool details) {
  print_context(study, report, details);
  printf("\nthreads   median s  spread  speedup  efficiency  Karp-Flatt    nodes/s  imbalance"
         "  CPUs\n");
  FOR_EACH_TEAM (team, report) {
    print_row(study, team, team_place ? json_array_get(teams_of(report), team_place - 1) : NULL);
  }
  if (details)
    printf("\nthreads  seconds\n");
  FOR_EACH_TEAM (team, details ? report : NULL) {
    print_details(team);
  }
  if (json_is_object(json_object_get(report, "comparison")))
    print_comparison(study, report);
  const json_t *best = team_with(MOST, "nodes_per_second", report);
  printf("\nheadline          %.3g billion nodes a second on %g thread%s (%s, %s)%s\n",
         team_figure(best, "nodes_per_second") / 1e9, team_figure(best, "threads"),
         team_figure(best, "threads") == 1 ? "" : "s", study->workload,
         nq_kernel_name(study->kernel), study->interrupted ? ", incomplete" : "");
}
