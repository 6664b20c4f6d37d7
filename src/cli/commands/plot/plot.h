// Pictures of bench's reports, drawn by gnuplot. The reports are as bench/saved.h holds them.
#ifndef CLI_COMMANDS_PLOT_PLOT_H
#define CLI_COMMANDS_PLOT_PLOT_H

#include "cli/commands/bench/saved.h"

enum { NAME_ROOM = 128 };

typedef struct {
  char text[NAME_ROOM];
} Name;

// gnuplot.c. Each function that fails has said why.
bool is_picture(const char *path);
// Finds out, before long work, whether gnuplot is here and can draw this kind of picture.
ExitCode check_gnuplot(const char *path);
// Draws an array of 1 to MOST_REPORTS reports of one workload.
ExitCode draw_reports(const json_t *reports, const char *path);

// names.c: gives each report's curve a name of its own.
void name_curves(const json_t *reports, Name names[MOST_REPORTS]);
// Lines for the foot of the picture: each study's machine and build, and then its warnings. They
// are JSON strings in an array.
json_t *list_notes(const json_t *reports);

// layout.c: the picture's size in pixels, and all of gnuplot's commands but for the terminal.
enum { PICTURE_WIDTH = 1200 };
int picture_height(const json_t *reports);
void print_layout(FILE *script, const json_t *reports);

#endif
