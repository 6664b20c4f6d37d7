// The picture: panels of throughput, speedup and efficiency, with the legends below them.
#include "cli/commands/bench/statistics.h"
#include "cli/commands/plot/plot.h"
#include "cli/output.h"

#include <math.h>

// In pixels, from the top: the titles, the panels, their axes, and a row for each legend's entry.
enum { HEAD_HEIGHT = 70, PANEL_HEIGHT = 320, AXIS_HEIGHT = 60, ROW_HEIGHT = 20, FOOT_HEIGHT = 10 };
enum { LEGEND_TOP = HEAD_HEIGHT + PANEL_HEIGHT + AXIS_HEIGHT };

// From this ratio of the largest team to the smallest, even axes would huddle the small teams.
static const double WIDE_SWEEP = 32;

static const struct {
  const char *title, *key;
  double scale;
} PANELS[] = {{"Throughput (nodes a second)", "nodes_per_second", 1},
              {"Speedup over the smallest team", "speedup", 1},
              {"Efficiency (%)", "efficiency", 100}};
enum { THROUGHPUT, SPEEDUP, EFFICIENCY, PANEL_COUNT };

// An open shape goes round the first team in which `key` is above `usual`.
static const struct {
  const char *title, *key;
  double usual;
  int shape;
} MARKS[] = {{"a second socket comes in", "sockets_used", 1, 4},
             {"slow cores come in", "slow_threads", 0, 8},
             {"SMT siblings come in", "smt_threads", 0, 12}};
enum { MARK_COUNT = sizeof MARKS / sizeof *MARKS };

// Okabe and Ito's colours, which colour-blind readers can tell apart, without the yellow.
static const char *const COLOURS[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#000000"};
enum { COLOUR_COUNT = sizeof COLOURS / sizeof *COLOURS };

typedef struct {
  double least, most;
} Range;

// What the team's slowest and fastest samples give for a figure that its median gives as 1.
static Range sample_range(const json_t *team) {
  double samples[MOST_SAMPLES];
  const int count = team_samples(team, samples);
  if (count == 0)
    return (Range){1, 1};
  const double median = median_of(samples, count);
  return (Range){median / value_of_rank(samples, count, count - 1),
                 median / value_of_rank(samples, count, 0)};
}

static Range range_of(const json_t *reports, const char *key, bool with_bars) {
  Range range = {INFINITY, 0};
  FOR_EACH (report, reports) {
    FOR_EACH_TEAM (team, report) {
      const Range bar = with_bars ? sample_range(team) : (Range){1, 1};
      range.least = fmin(range.least, team_figure(team, key) * bar.least);
      range.most = fmax(range.most, team_figure(team, key) * bar.most);
    }
  }
  return range;
}

static bool is_marked(const json_t *reports, int mark) {
  return range_of(reports, MARKS[mark].key, false).most > MARKS[mark].usual;
}

static int legend_bottom(const json_t *reports) {
  int signs = 2; // the ideal and the bars
  for (int mark = 0; mark < MARK_COUNT; mark++)
    signs += is_marked(reports, mark);
  const int rows = (int)fmax(signs, (double)json_array_size(reports));
  return LEGEND_TOP + rows * ROW_HEIGHT + FOOT_HEIGHT;
}

int picture_height(const json_t *reports) {
  json_t *notes = list_notes(reports);
  const int rows = (int)json_array_size(notes);
  json_decref(notes);
  return legend_bottom(reports) + rows * ROW_HEIGHT + FOOT_HEIGHT;
}

// The height, as gnuplot's fraction of the screen, of what is so many pixels from the top.
static double level_of(int height, int pixels) {
  return 1 - (double)pixels / height;
}

// The team at which a mark stands, or 0.
static double marked_team(const json_t *report, int mark) {
  double threads = INFINITY;
  FOR_EACH_TEAM (team, report) {
    if (team_figure(team, MARKS[mark].key) > MARKS[mark].usual)
      threads = fmin(threads, team_figure(team, "threads"));
  }
  return isfinite(threads) ? threads : 0;
}

// A row a team: its threads, the ends of its bar, and each panel's figure.
static void print_data(FILE *script, const json_t *report, size_t curve) {
  fprintf(script, "$curve%zu << END\n", curve);
  FOR_EACH_TEAM (team, report) {
    const Range bar = sample_range(team);
    fprintf(script, "%g %g %g", team_figure(team, "threads"), bar.least, bar.most);
    for (int panel = 0; panel < PANEL_COUNT; panel++)
      fprintf(script, " %g", PANELS[panel].scale * team_figure(team, PANELS[panel].key));
    fputc('\n', script);
  }
  fputs("END\n", script);
}

// Left to itself, gnuplot labels only the powers of ten, of which a panel may have one or two.
static void print_log_axis(FILE *script, Range range) {
  const Range axis = {range.least / 1.3, range.most * 1.3};
  static const double STEPS[] = {1, 2, 5};
  fprintf(script, "set yrange [%g:%g]; set logscale y; set ytics (", axis.least, axis.most);
  const double first = floor(log10(axis.least));
  for (int tick = 0; tick < 3 * (int)fmin(log10(axis.most) - first + 1, 30); tick++) {
    const int decade = tick / 3;
    fprintf(script, "%s%e", tick ? ", " : "", STEPS[tick % 3] * pow(10, first + decade));
  }
  fputs(")\n", script);
}

static void print_y_axis(FILE *script, const json_t *reports, int panel, bool wide) {
  Range range = range_of(reports, PANELS[panel].key, true);
  const Range threads = range_of(reports, "threads", false);
  if (panel != THROUGHPUT) // the ideal is in the picture too
    range.most = fmax(range.most, panel == SPEEDUP ? threads.most / threads.least : 1);
  const double top = range.most > 0 ? 1.1 * PANELS[panel].scale * range.most : 1;
  const bool logarithmic = wide && panel != EFFICIENCY && range.least > 0;
  if (logarithmic)
    print_log_axis(script, range);
  else
    fprintf(script, "unset logscale y; set yrange [0:%g]; set ytics autofreq\n", top);
  fprintf(script, "set format y '%s'\n",
          panel != THROUGHPUT ? "%g" : (logarithmic ? "%.0s %c" : "%.1s %c"));
}

static void print_line_style(FILE *script, size_t curve) {
  fprintf(script, " lc '%s' lw 2 dt %zu", COLOURS[curve % COLOUR_COUNT],
          1 + curve / COLOUR_COUNT % 5);
}

static void print_curve(FILE *script, const json_t *report, size_t curve, int panel) {
  const char *colour = COLOURS[curve % COLOUR_COUNT];
  const int column = 4 + panel;
  // "smooth unique" sorts the teams, which a spreadsheet may have put in another order.
  fprintf(script, ", $curve%zu using 1:%d smooth unique notitle with lines", curve, column);
  print_line_style(script, curve);
  fprintf(script, ", '' using 1:%d:($%d*$2):($%d*$3) with yerrorbars lc '%s' pt 7 ps 0.6 notitle",
          column, column, column, colour);
  for (int mark = 0; mark < MARK_COUNT; mark++)
    if (marked_team(report, mark) > 0)
      fprintf(script, ", '' using 1:($1==%g?$%d:NaN) with points lc '%s' pt %d ps 2 lw 1.5 notitle",
              marked_team(report, mark), column, colour, MARKS[mark].shape);
}

static void print_ideals(FILE *script, const json_t *reports, int panel) {
  static const char STYLE[] = "with lines dt 2 lc '#777777'";
  if (panel == EFFICIENCY)
    fprintf(script, ", 100 %s title 'ideal'", STYLE);
  for (size_t curve = 0; panel == SPEEDUP && curve < json_array_size(reports); curve++)
    fprintf(script, ", x/%e %s notitle",
            fmax(1, number_fact(json_array_get(reports, curve), "baseline_threads")), STYLE);
}

static void print_legend_of_signs(FILE *script, const json_t *reports) {
  fputs(", '+' using 1:(NaN):(NaN) with yerrorbars lc '#555555' pt 7 ps 0.6 "
        "title 'slowest to fastest sample'",
        script);
  for (int mark = 0; mark < MARK_COUNT; mark++)
    if (is_marked(reports, mark))
      fprintf(script, ", NaN with points lc '#555555' pt %d ps 1.5 lw 1.5 title '%s'",
              MARKS[mark].shape, MARKS[mark].title);
}

// Drawn piece by piece, since gnuplot's own legend wraps once it is as tall as a panel.
static void print_legend_of_curves(FILE *script, const json_t *reports, int height) {
  Name names[MOST_REPORTS];
  name_curves(reports, names);
  for (size_t curve = 0; curve < json_array_size(reports); curve++) {
    const double level = level_of(height, LEGEND_TOP + ROW_HEIGHT / 2 + (int)curve * ROW_HEIGHT);
    fprintf(script, "set arrow from screen 0.06,%g to screen 0.09,%g nohead", level, level);
    print_line_style(script, curve);
    fputs("\nset label ", script);
    print_gnuplot_text(script, names[curve].text);
    fprintf(script, " at screen 0.1,%g\n", level);
  }
}

static void print_notes(FILE *script, const json_t *reports, int height) {
  json_t *notes = list_notes(reports);
  const int top = legend_bottom(reports) + ROW_HEIGHT / 2;
  FOR_EACH (line, notes) {
    fputs("set label ", script);
    print_gnuplot_text(script, json_string_value(line));
    fprintf(script, " at screen 0.06,%g tc '#555555'\n",
            level_of(height, top + (int)line_place * ROW_HEIGHT));
  }
  json_decref(notes);
}

static void print_panel(FILE *script, const json_t *reports, int panel) {
  fprintf(script, "set title '%s'\nplot NaN notitle", PANELS[panel].title);
  print_ideals(script, reports, panel);
  for (size_t curve = 0; curve < json_array_size(reports); curve++)
    print_curve(script, json_array_get(reports, curve), curve, panel);
  if (panel == EFFICIENCY)
    print_legend_of_signs(script, reports);
  fputc('\n', script);
}

static void print_x_axis(FILE *script, Range threads, bool wide) {
  fputs("set xlabel 'threads'\n", script);
  if (wide)
    fprintf(script, "set logscale x 2; set xrange [%g:%g]; set xtics %d\n", threads.least / 1.3,
            threads.most * 1.3, threads.most > 512 * threads.least ? 4 : 2);
  else
    fprintf(script, "set xrange [%g:%g]; set xtics %g\n",
            threads.least - fmax(0.25, threads.most / 20),
            threads.most + fmax(0.25, threads.most / 20),
            fmax(1, pow(2, ceil(log2(threads.most / 8)))));
}

void print_layout(FILE *script, const json_t *reports) {
  for (size_t curve = 0; curve < json_array_size(reports); curve++)
    print_data(script, json_array_get(reports, curve), curve);
  const int height = picture_height(reports);
  const json_t *first = json_array_get(reports, 0);
  const Phrase workload = reports_differ(reports, "n") ? phrase("%s", text_fact(first, "workload"))
                                                       : describe_workload(first);
  fputs("set multiplot title ", script);
  print_gnuplot_text(script, phrase("nqueens bench: %s", workload.text).text);
  fprintf(script, " layout 1,%d margins 0.06,0.98,%g,%g spacing 0.06\n", PANEL_COUNT,
          level_of(height, HEAD_HEIGHT + PANEL_HEIGHT), level_of(height, HEAD_HEIGHT));
  fputs("set grid lt 1 lc '#e8e8e8'\n", script);
  const Range threads = range_of(reports, "threads", false);
  const bool wide = threads.most >= WIDE_SWEEP * threads.least;
  print_x_axis(script, threads, wide);
  fprintf(script, "set key at screen 0.79,%g left top Left reverse\n",
          level_of(height, LEGEND_TOP));
  print_legend_of_curves(script, reports, height);
  print_notes(script, reports, height);
  for (int panel = 0; panel < PANEL_COUNT; panel++) {
    print_y_axis(script, reports, panel, wide);
    print_panel(script, reports, panel);
    fputs("unset label; unset arrow\n", script);
  }
  fputs("unset multiplot\n", script);
}
