// nqueens plot
#include "cli/commands/bench/saved.h"
#include "cli/commands/plot/plot.h"

static ExitCode check_figures(const json_t *report) {
  static const char *const DRAWN[] = {"nodes_per_second", "speedup", "efficiency"};
  FOR_EACH_TEAM (team, report) {
    for (size_t i = 0; i < sizeof DRAWN / sizeof *DRAWN; i++) {
      if (!(team_figure(team, DRAWN[i]) >= 0))
        return complain(EXIT_USAGE, "%s cannot be drawn: a team in it has no sound %s",
                        text_fact(report, "file"), DRAWN[i]);
    }
  }
  return EXIT_DONE;
}

static ExitCode gather_reports(const Words *paths, json_t *reports) {
  ExitCode code = EXIT_DONE;
  for (size_t i = 0; i < paths->count && !code; i++)
    code = read_reports(paths->items[i], reports);
  for (size_t i = 0; i < json_array_size(reports) && !code; i++) {
    code = check_same_workload(json_array_get(reports, 0), json_array_get(reports, i));
    if (!code)
      code = check_figures(json_array_get(reports, i));
  }
  if (!code && json_array_size(reports) > MOST_CURVES)
    return complain(EXIT_USAGE, "%zu studies are too many for one picture: give at most %d",
                    json_array_size(reports), MOST_CURVES);
  return code;
}

ExitCode run_plot(Arguments *arguments) {
  if (!arguments->operands.count)
    return complain(EXIT_USAGE, "give a report that nqueens bench wrote as JSON or CSV");
  Words *pictures = &arguments->outputs;
  if (!pictures->count)
    pictures->items[pictures->count++] = "scaling.svg";
  for (size_t i = 0; i < pictures->count; i++)
    if (!is_picture(pictures->items[i]))
      return complain(EXIT_USAGE, "bad picture '%s': give a name that ends with .svg or .png",
                      pictures->items[i]);
  json_t *reports = json_array();
  ExitCode code = reports ? gather_reports(&arguments->operands, reports)
                          : complain(EXIT_SYSTEM, "out of memory");
  for (size_t i = 0; i < pictures->count && !code; i++)
    code = draw_reports(reports, pictures->items[i]);
  json_decref(reports);
  return code;
}
