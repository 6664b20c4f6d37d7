// Pictures of bench's reports, drawn by gnuplot. The reports are as bench/saved.h holds them.
#ifndef CLI_COMMANDS_PLOT_PLOT_H
#define CLI_COMMANDS_PLOT_PLOT_H

#include "cli/output.h"

enum { MOST_CURVES = 500, NAME_ROOM = 128 };

typedef struct {
  char text[NAME_ROOM];
} Name;

// gnuplot.c. Each function that fails has said why.
bool is_picture(const char *path);
// Finds out, before long work, whether gnuplot is here and can draw this kind of picture.
ExitCode check_gnuplot(const char *path);
// Draws an array of 1 to MOST_CURVES reports of one workload.
ExitCode draw_reports(const json_t *reports, const char *path);

// names.c: gives each report's curve a name of its own.
void name_curves(const json_t *reports, Name names[MOST_CURVES]);
// Lines for the foot of the picture: the machines, and then the studies' warnings. Returns how
// many.
enum { MOST_NOTES = 12 };
typedef struct {
  char text[200];
} Note;
int list_notes(const json_t *reports, Note notes[MOST_NOTES]);

// layout.c: the picture's size in pixels, and all of gnuplot's commands but for the terminal.
enum { PICTURE_WIDTH = 1200 };
int picture_height(const json_t *reports);
void print_layout(FILE *script, const json_t *reports);

#endif
