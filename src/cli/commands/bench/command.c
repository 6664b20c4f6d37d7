// nqueens bench
#include "cli/commands/bench/saved.h"
#include "cli/commands/bench/study.h"
#include "cli/progress.h"

// Whatever can refuse the study comes before its first sample.
static ExitCode prepare(const Arguments *arguments, Study *study) {
  ExitCode code = check_outputs(&arguments->outputs);
  if (code)
    return code;
  warn_of_conditions(study);
  show_warnings(study);
  code = warm_up(study, arguments->count);
  if (code)
    return code;
  if (study->least_seconds > 0)
    study->options.n = size_that_lasts(study, study->least_seconds);
  return study->baseline ? check_baseline(study) : EXIT_DONE;
}

static ExitCode print_study(const Arguments *arguments, const Study *study) {
  if (format_is(arguments, "json"))
    return print_json(study_json(study));
  if (format_is(arguments, "csv"))
    print_study_csv(stdout, study);
  else
    print_study_text(study, arguments->details);
  return flush_output();
}

// The samples were dear, so each place gets its report even if another fails. The files come first,
// since a closed pipe ends the process.
static ExitCode report(const Arguments *arguments, Study *study) {
  work_out_figures(study);
  warn_of_figures(study);
  const bool compares = study->baseline && !study->interrupted;
  const ExitCode compared = compares ? compare_with_baseline(study) : EXIT_DONE;
  const ExitCode written = write_outputs(study, &arguments->outputs);
  const ExitCode printed = print_study(arguments, study);
  show_warnings(study);
  const ExitCode verdict = compared ? compared : note_slower_teams(study);
  return written || printed ? EXIT_SYSTEM : verdict;
}

static ExitCode measure_and_report(const Arguments *arguments, Study *study) {
  catch_signals();
  const ExitCode code = measure_study(study, arguments->count);
  study->interrupted = code == EXIT_INCOMPLETE;
  drop_teams_without_samples(study);
  if (code && (!study->interrupted || study->series_count == 0))
    return code;
  if (study->interrupted)
    warn_of(study, INTERRUPTED);
  const ExitCode reported = report(arguments, study);
  return reported ? reported : code;
}

ExitCode run_bench(Arguments *arguments) {
  Study study;
  follow_progress(arguments);
  ExitCode code = design_study(arguments, &study);
  if (!code)
    code = prepare(arguments, &study);
  if (!code)
    code = measure_and_report(arguments, &study);
  release_study(&study);
  return code;
}
