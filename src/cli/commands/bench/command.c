// nqueens bench
#include "cli/commands/bench/study.h"
#include "cli/commands/plot/plot.h"
#include "cli/output.h"

static ExitCode check_output(const char *path) {
  if (!is_picture(path) && !has_extension(path, "json") && !has_extension(path, "csv"))
    return complain(EXIT_USAGE,
                    "bad --output '%s': give a name that ends with .json, .csv, .svg or .png",
                    path);
  const ExitCode code = is_picture(path) ? check_gnuplot(path) : EXIT_DONE;
  return code ? code : check_writable(path);
}

// Whatever can refuse the study comes before its first sample.
static ExitCode prepare(const Arguments *arguments, Study *study) {
  ExitCode code = EXIT_DONE;
  for (size_t i = 0; i < arguments->outputs.count && !code; i++)
    code = check_output(arguments->outputs.items[i]);
  if (code)
    return code;
  warn_of_conditions(study);
  code = warm_up(study, arguments->count);
  return code || !study->baseline ? code : check_baseline(study);
}

// A picture has the baseline's curve too, if they were compared.
static ExitCode write_output(const Study *study, json_t *report, const char *path) {
  if (is_picture(path)) {
    json_t *reports = json_is_object(json_object_get(report, "comparison"))
                          ? json_pack("[O O]", study->baseline, report)
                          : json_pack("[O]", report);
    const ExitCode code = draw_reports(reports, path);
    json_decref(reports);
    return code;
  }
  Output output;
  if (open_output(path, &output) != EXIT_DONE)
    return EXIT_SYSTEM;
  (has_extension(path, "csv") ? write_csv_report : write_json_line)(output.stream, report);
  return close_output(&output, EXIT_DONE);
}

// The samples were dear, so each place gets its report even if another fails. The files come first,
// since a closed pipe ends the process.
static ExitCode publish(const Arguments *arguments, Study *study, json_t *report) {
  warn_of_figures(study, report);
  const ExitCode verdict =
      study->baseline && !study->interrupted ? compare_with_baseline(study, report) : EXIT_DONE;
  bool failed = false;
  for (size_t i = 0; i < arguments->outputs.count; i++)
    failed |= write_output(study, report, arguments->outputs.items[i]) != EXIT_DONE;
  if (format_is(arguments, "text"))
    print_study_text(study, report, arguments->details);
  else
    (format_is(arguments, "csv") ? write_csv_report : write_json_line)(stdout, report);
  return flush_output() || failed ? EXIT_SYSTEM : verdict;
}

static ExitCode measure_and_report(const Arguments *arguments, Study *study) {
  const ExitCode code = measure_study(study, arguments->count);
  study->interrupted = code == EXIT_INCOMPLETE;
  if (code && (!study->interrupted || study->series->samples == 0))
    return code;
  if (study->interrupted)
    warn_of(study, INTERRUPTED);
  json_t *report = report_of(study);
  const ExitCode published = publish(arguments, study, report);
  json_decref(report);
  return published ? published : code;
}

ExitCode run_bench(Arguments *arguments) {
  Study study;
  follow_progress(arguments, TO_THE_REPORT);
  ExitCode code = design_study(arguments, &study);
  if (!code)
    code = prepare(arguments, &study);
  if (!code)
    code = measure_and_report(arguments, &study);
  release_study(&study);
  return code;
}
