// nqueens burn
#include "cli/result.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
  nq_machine machine;
  nq_burn_report report;
  nq_cpu_report *cpus;
  nq_status status;
} BurnResults;

static int compare_numbers(const void *first, const void *second) {
  return ((const nq_cpu_report *)first)->cpu - ((const nq_cpu_report *)second)->cpu;
}

static json_t *cpu_json(const nq_cpu_report *cpu) {
  return OBJECT(FIELD(cpu, cpu), FIELD(cpu, socket), FIELD(cpu, core), FLAG(cpu, slow_core),
                FIELD(cpu, units), FIELD(cpu, errors), FIELD(cpu, bitmask_speed),
                FIELD(cpu, checkerboard_speed), FIELD(cpu, relative_speed), FLAG(cpu, lags));
}

static json_t *findings_json(const BurnResults *results) {
  const nq_burn_report *report = &results->report;
  json_t *cpus = json_array();
  for (int i = 0; i < results->report.cpus; i++)
    append(cpus, cpu_json(&results->cpus[i]));
  return OBJECT({"passed", json_boolean(results->status == NQ_OK)}, FIELD(report, units),
                FIELD(report, errors), FIELD(report, seconds), NAME(report, kernel),
                {"period_speeds", json_figures(report->period_speeds, report->period_count)},
                FIELD(report, sag), FLAG(report, sagged), {"cpus", cpus},
                {"context", machine_json(&results->machine)});
}

static void print_cpu(const nq_cpu_report *cpu) {
  printf("%4d  %6d  %4d  %10" PRIu64 "  %6" PRIu64 "  %9.1f  %14.1f  %5.1f%%%s%s%s\n", cpu->cpu,
         cpu->socket, cpu->core, cpu->units, cpu->errors, cpu->bitmask_speed,
         cpu->checkerboard_speed, 100 * cpu->relative_speed, cpu->errors ? "  MISCOUNTS" : "",
         cpu->lags ? "  lags" : "", cpu->slow_core ? "  [slow core]" : "");
}

static void print_laggards(const BurnResults *results) {
  int count = 0;
  printf("lagging          ");
  for (const nq_cpu_report *cpu = results->cpus; cpu < results->cpus + results->report.cpus; cpu++)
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
  if (status == NQ_INCOMPLETE)
    return "incomplete";
  return status == NQ_OK ? "passed" : "NOT PASSED";
}

// The summary comes last, where a long table leaves it in sight.
static void print_findings(const BurnResults *results) {
  const nq_burn_report *report = &results->report;
  puts(" CPU  socket  core       units  errors  bitmask/s  checkerboard/s   speed");
  for (int i = 0; i < results->report.cpus; i++)
    print_cpu(&results->cpus[i]);
  putchar('\n');
  print_fact("host", results->machine.host);
  print_fact("CPU", results->machine.cpu_model);
  print_fact("kernel", nq_kernel_name(report->kernel));
  if (results->status != NQ_INCOMPLETE) // or else the speeds tell nothing
    print_sag(report);
  print_laggards(results);
  printf("result            %s: %" PRIu64 " of %" PRIu64 " units wrong, in %s\n",
         outcome_of(results->status), report->errors, report->units, in_time(report->seconds).text);
}

static ExitCode burn_and_print(Arguments *arguments, BurnResults *results) {
  follow_progress(arguments, TO_THE_REPORT);
  nq_error error;
  const nq_status status = nq_burn(&arguments->options, results->cpus, &results->report, &error);
  status_line(NULL);
  results->status = status;
  qsort(results->cpus, (size_t)results->report.cpus, sizeof *results->cpus, compare_numbers);
  ExitCode written = EXIT_DONE;
  if (results->report.cpus && format_is(arguments, "json")) {
    written = print_json(findings_json(results));
  } else if (results->report.cpus) {
    print_findings(results);
    written = flush_output();
  }
  const ExitCode code = report_status(status, &error);
  return code ? code : written;
}

ExitCode run_burn(Arguments *arguments) {
  BurnResults results = {0};
  nq_error error;
  ExitCode code = report_status(nq_describe_machine(&results.machine, &error), &error);
  if (code)
    return code;
  results.cpus = allocate(NQ_MAX_THREADS * sizeof *results.cpus);
  code = burn_and_print(arguments, &results);
  free(results.cpus);
  return code;
}
