// The files of --output, each in the form that its extension names.
#include "cli/commands/bench/saved.h"
#include "cli/commands/bench/study.h"
#include "cli/commands/plot/plot.h"
#include "cli/output_file.h"

ExitCode check_outputs(const Words *paths) {
  ExitCode code = EXIT_DONE;
  for (size_t i = 0; i < paths->count && !code; i++) {
    const char *path = paths->items[i];
    if (is_picture(path))
      code = check_gnuplot(path);
    else if (!has_extension(path, "json") && !has_extension(path, "csv"))
      return complain(EXIT_USAGE,
                      "bad --output '%s': give a name that ends with .json, .csv, .svg or .png",
                      path);
    if (!code)
      code = check_writable(path);
  }
  return code;
}

static ExitCode write_csv(FILE *stream, const void *study) {
  print_study_csv(stream, study);
  return EXIT_DONE;
}

static ExitCode write_json(FILE *stream, const void *study) {
  return write_json_line(stream, study_json(study));
}

// With the baseline's curve beside it, if they were compared.
static ExitCode draw_study(const Study *study, const char *path) {
  json_t *reports = json_array(), *report = study_json(study);
  if (was_compared(study))
    reports = appended(reports, json_incref(study->baseline));
  const bool named =
      !json_object_set_new(json_object_get(report, "context"), "file", json_string("this study"));
  reports = appended(reports, report);
  const ExitCode code =
      reports && named ? draw_reports(reports, path) : complain(EXIT_SYSTEM, "out of memory");
  json_decref(reports);
  return code;
}

ExitCode write_outputs(const Study *study, const Words *paths) {
  ExitCode worst = EXIT_DONE;
  for (size_t i = 0; i < paths->count; i++) {
    const char *path = paths->items[i];
    const ExitCode code =
        is_picture(path)
            ? draw_study(study, path)
            : write_whole_file(path, has_extension(path, "csv") ? write_csv : write_json, study);
    if (code)
      worst = code;
  }
  return worst;
}
