// nqueens plot
#include "cli/commands/plot/plot.h"

ExitCode run_plot(Arguments *arguments) {
  Words *pictures = &arguments->outputs;
  if (!pictures->count)
    pictures->items[pictures->count++] = "scaling.svg";
  for (size_t i = 0; i < pictures->count; i++)
    if (!is_picture(pictures->items[i]))
      return complain(EXIT_USAGE, "bad picture '%s': give a name that ends with .svg or .png",
                      pictures->items[i]);
  json_t *reports = json_array();
  ExitCode code = gather_reports(&arguments->operands, reports);
  for (size_t i = 0; i < pictures->count && !code; i++)
    code = draw_reports(reports, pictures->items[i]);
  json_decref(reports);
  return code;
}
