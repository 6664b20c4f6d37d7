// Reports that bench wrote earlier, in this release or any before it. Whichever form a report was
// saved in, it is held as its JSON object, with a "file" added to its context.
#ifndef CLI_COMMANDS_BENCH_SAVED_H
#define CLI_COMMANDS_BENCH_SAVED_H

#include "cli/output.h"

enum { MOST_SAMPLES = 1000, WORKLOAD_ROOM = 256 };

// What may differ between reports of one workload, as keys of the context. Ends with NULL.
extern const char *const CONDITIONS[];

// Adds the reports in a file, or on standard input for "-", to an array. There is at least one.
ExitCode read_reports(const char *path, json_t *reports);

// saved_csv.c: the part of that for CSV. It cuts up `text`.
ExitCode parse_csv_reports(const char *file, char *text, json_t *reports);

// A text or a number of a report's context: "" or 0 if there is none.
const char *text_fact(const json_t *report, const char *key);
double number_fact(const json_t *report, const char *key);

#define INTERRUPTED "the study was interrupted, so it is incomplete"
bool was_interrupted(const json_t *report);

// A report's array of teams, and a number of one team: 0 if there is none.
json_t *teams_of(const json_t *report);
double team_figure(const json_t *team, const char *key);

// A team's seconds. Returns how many there are, which is 0 if the report has lost them.
int team_samples(const json_t *team, double samples[MOST_SAMPLES]);

// All that must agree for two reports to be compared. Returns `text`.
const char *describe_workload(const json_t *report, char text[WORKLOAD_ROOM]);
ExitCode check_same_workload(const json_t *first, const json_t *second);

#endif
