// nqueens bench
#include "cli/bench/study.h"
#include "cli/progress.h"

static ExitCode conduct(const Arguments *arguments, Study *study) {
  warn_of_conditions(study);
  ExitCode code = measure_study(study, arguments->count);
  if (code)
    return code;
  work_out_figures(study);
  if (format_is(arguments, "csv"))
    print_study_csv(study);
  else if (format_is(arguments, "text"))
    print_study_text(study);
  code = flush_output(); // so that the warnings come below the table
  warn_of_figures(study);
  return format_is(arguments, "json") ? print_json(study_json(study)) : code;
}

ExitCode run_bench(Arguments *arguments) {
  Study study;
  follow_progress(arguments);
  ExitCode code = design_study(arguments, &study);
  if (!code)
    code = conduct(arguments, &study);
  release_study(&study);
  return code;
}
