// nqueens burn
#include "cli/info.h"
#include "cli/progress.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
  nq_machine machine;
  nq_burn_report report;
  nq_cpu_report *cpus; // room for NQ_MAX_THREADS
  int cpu_count;
  nq_status status;
} Findings;

static void keep_cpu(const nq_cpu_report *cpu, void *context) {
  Findings *findings = context;
  findings->cpus[findings->cpu_count++] = *cpu;
}

static int compare_numbers(const void *first, const void *second) {
  return ((const nq_cpu_report *)first)->cpu - ((const nq_cpu_report *)second)->cpu;
}

static json_t *cpu_json(const nq_cpu_report *cpu) {
  // clang-format off
  return json_pack("{si si si sb sI sI sf sf sf sb}",
      "cpu", cpu->cpu,
      "socket", cpu->socket,
      "core", cpu->core,
      "slow_core", cpu->slow_core,
      "units", (json_int_t)cpu->units,
      "errors", (json_int_t)cpu->errors,
      "bitmask_speed", cpu->bitmask_speed,
      "checkerboard_speed", cpu->checkerboard_speed,
      "relative_speed", cpu->relative_speed,
      "lags", cpu->lags);
  // clang-format on
}

static json_t *findings_json(const Findings *findings) {
  const nq_burn_report *report = &findings->report;
  json_t *cpus = json_array();
  for (int i = 0; i < findings->cpu_count; i++)
    cpus = appended(cpus, cpu_json(&findings->cpus[i]));
  // clang-format off
  return json_pack("{sb sI sI sf ss so sf sb so so}",
      "passed", findings->status == NQ_OK,
      "units", (json_int_t)report->units,
      "errors", (json_int_t)report->errors,
      "seconds", report->seconds,
      "kernel", nq_kernel_name(report->kernel),
      "period_speeds", json_figures(report->period_speeds, report->period_count),
      "sag", report->sag,
      "sagged", report->sagged,
      "cpus", cpus,
      "context", machine_json(&findings->machine));
  // clang-format on
}

static void print_cpu(const nq_cpu_report *cpu) {
  printf("%4d  %6d  %4d  %10" PRIu64 "  %6" PRIu64 "  %9.1f  %14.1f  %5.1f%%%s%s%s\n", cpu->cpu,
         cpu->socket, cpu->core, cpu->units, cpu->errors, cpu->bitmask_speed,
         cpu->checkerboard_speed, 100 * cpu->relative_speed, cpu->errors ? "  MISCOUNTS" : "",
         cpu->lags ? "  lags" : "", cpu->slow_core ? "  [slow core]" : "");
}

static void print_laggards(const Findings *findings) {
  int count = 0;
  printf("lagging          ");
  for (const nq_cpu_report *cpu = findings->cpus; cpu < findings->cpus + findings->cpu_count; cpu++)
    if (cpu->lags)
      printf("%s CPU %d", count++ ? "," : "", cpu->cpu);
  puts(count ? "" : " none");
}

static void print_sag(const nq_burn_report *report) {
  if (report->period_count < 2)
    return;
  printf("speed by period  ");
  for (int period = 0; period < report->period_count; period++)
    printf(" %.0f%%", 100 * report->period_speeds[period]);
  if (report->sagged)
    printf("\nover time         the speed sagged by %.1f%%\n", 100 * report->sag);
  else
    printf("\nover time         the speed held\n");
}

static const char *outcome_of(nq_status status) {
  if (status == NQ_CANCELLED)
    return "stopped early";
  return status == NQ_OK ? "passed" : "NOT PASSED";
}

// The summary comes last, where a long table leaves it in sight.
static void print_findings(const Findings *findings) {
  const nq_burn_report *report = &findings->report;
  puts(" CPU  socket  core       units  errors  bitmask/s  checkerboard/s   speed");
  for (int i = 0; i < findings->cpu_count; i++)
    print_cpu(&findings->cpus[i]);
  putchar('\n');
  print_fact("host", findings->machine.host);
  print_fact("CPU", findings->machine.cpu_model);
  print_fact("kernel", nq_kernel_name(report->kernel));
  print_sag(report);
  print_laggards(findings);
  char duration[SHORT_TEXT];
  printf("result            %s: %" PRIu64 " of %" PRIu64 " units wrong, in %s\n",
         outcome_of(findings->status), report->errors, report->units,
         format_duration(report->seconds, duration));
}

static ExitCode burn_and_print(Arguments *arguments, Findings *findings) {
  follow_progress(arguments);
  catch_signals(); // so that a burn that is cut short still reports
  arguments->options.context = findings;
  nq_error error;
  const nq_status status = nq_burn(&arguments->options, keep_cpu, &findings->report, &error);
  status_line(NULL);
  findings->status = status;
  qsort(findings->cpus, (size_t)findings->cpu_count, sizeof *findings->cpus, compare_numbers);
  ExitCode written = EXIT_DONE;
  if (findings->cpu_count && format_is(arguments, "json")) {
    written = print_json(findings_json(findings));
  } else if (findings->cpu_count) {
    print_findings(findings);
    written = flush_output();
  }
  const ExitCode code = report_status(status, &error);
  return code ? code : written;
}

ExitCode run_burn(Arguments *arguments) {
  if (arguments->operands.count)
    return complain(EXIT_USAGE, "unexpected argument '%s': give burn its time with --time-limit",
                    arguments->operands.items[0]);
  Findings findings = {.machine = NQ_INIT(nq_machine), .report = NQ_INIT(nq_burn_report)};
  nq_error error;
  ExitCode code = report_status(nq_describe_machine(&findings.machine, &error), &error);
  if (code)
    return code;
  findings.cpus = calloc(NQ_MAX_THREADS, sizeof *findings.cpus);
  code =
      findings.cpus ? burn_and_print(arguments, &findings) : complain(EXIT_SYSTEM, "out of memory");
  free(findings.cpus);
  return code;
}
