// nqueens compare
#include "cli/commands/plot/plot.h"
#include "cli/output.h"

static const char COLUMNS[] = "name,cpu_model,kernel,n,first_threads,first_nodes_per_second,"
                              "first_ratio,best_threads,best_nodes_per_second,best_ratio";

static double speed_of(const json_t *team) {
  return team_figure(team, "nodes_per_second");
}

static json_t *row_json(const json_t *report, const Name *name, const json_t *reference) {
  const json_t *first = team_with(LEAST, "threads", report),
               *best = team_with(MOST, "nodes_per_second", report);
  return OBJECT(
      {"name", json_text(name->text)}, {"cpu_model", json_string(text_fact(report, "cpu_model"))},
      {"kernel", json_string(text_fact(report, "kernel"))},
      {"n", json_integer((int)number_fact(report, "n"))},
      {"first_threads", json_integer((int)team_figure(first, "threads"))},
      {"first_nodes_per_second", json_figure(speed_of(first))},
      {"first_ratio",
       json_figure(speed_of(first) / speed_of(team_with(LEAST, "threads", reference)))},
      {"best_threads", json_integer((int)team_figure(best, "threads"))},
      {"best_nodes_per_second", json_figure(speed_of(best))},
      {"best_ratio",
       json_figure(speed_of(best) / speed_of(team_with(MOST, "nodes_per_second", reference)))});
}

// The texts come last, since they may be of any width.
static void print_row(const json_t *row) {
  printf("%2g  %7g  %9.3e  %5.2f  %7g  %9.3e  %5.2f", team_figure(row, "n"),
         team_figure(row, "first_threads"), team_figure(row, "first_nodes_per_second"),
         team_figure(row, "first_ratio"), team_figure(row, "best_threads"),
         team_figure(row, "best_nodes_per_second"), team_figure(row, "best_ratio"));
  const char *const parts[][2] = {{"  ", "name"}, {" (", "cpu_model"}, {", ", "kernel"}};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
    fputs(parts[i][0], stdout);
    print_plain_text(stdout, json_string_value(json_object_get(row, parts[i][1])));
  }
  puts(")");
}

static ExitCode print_rows(const Arguments *arguments, const json_t *reports) {
  Name names[MOST_REPORTS];
  name_curves(reports, names);
  json_t *rows = json_array();
  FOR_EACH (report, reports) {
    append(rows, row_json(report, &names[report_place], json_array_get(reports, 0)));
    if (was_interrupted(report))
      note("warning: %s: " INTERRUPTED, file_of(report));
  }
  if (format_is(arguments, "json"))
    return print_json(
        json_pack("{so sb}", "reports", rows, "sizes_differ", reports_differ(reports, "n")));
  const bool csv = format_is(arguments, "csv");
  puts(csv ? COLUMNS
           : "    ----- smallest team -----  ------- best team -------\n"
             " n  threads    nodes/s  ratio  threads    nodes/s  ratio  study");
  FOR_EACH (row, rows) {
    if (csv)
      write_csv_row(stdout, COLUMNS, &(const json_t *){row}, 1);
    else
      print_row(row);
  }
  json_decref(rows);
  return EXIT_DONE;
}

ExitCode run_compare(Arguments *arguments) {
  json_t *reports = json_array();
  ExitCode code = gather_reports(&arguments->operands, reports);
  if (!code)
    code = print_rows(arguments, reports);
  json_decref(reports);
  return code;
}
