// Reports of bench, from this release or any before it. Whichever form a report was saved in, it is
// held as its JSON object, with a "file" added to its context. It may lack any field.
#ifndef CLI_COMMANDS_BENCH_SAVED_H
#define CLI_COMMANDS_BENCH_SAVED_H

#include "cli/output.h"

enum { MOST_SAMPLES = 1000 };

// What may differ between reports of one workload, as keys of the context. Ends with NULL.
extern const char *const CONDITIONS[];

// Adds the reports in a file, or on standard input for "-", to an array. There is at least one.
ExitCode read_reports(const char *path, json_t *reports);

// The same for the operands of plot or compare, whose throughputs must be sound and must compare.
enum { MOST_REPORTS = 500 };
ExitCode gather_reports(const Words *paths, json_t *reports);

// Whether some report has another value of a key of the context than the first has.
bool reports_differ(const json_t *reports, const char *key);

// csv.c: the part of reading that is for CSV, which cuts up `text`, and its inverse.
ExitCode parse_csv_reports(const char *file, char *text, json_t *reports);
void write_csv_report(FILE *stream, const json_t *report);

// Each of the header's columns is a key of the first of the objects to have it.
void write_csv_row(FILE *stream, const char *header, const json_t *const *owners, size_t count);

// A text or a number of a report's context: "" or 0 if there is none.
const char *text_fact(const json_t *report, const char *key);
double number_fact(const json_t *report, const char *key);
const char *file_of(const json_t *report);

#define SIZES_DIFFER "the studies have different n, which alone moves the throughput a little"
#define INTERRUPTED "the study was interrupted, so it is incomplete"
bool was_interrupted(const json_t *report);

// Declares `item`, and runs a statement for each of an array's, or each of a report's teams.
#define FOR_EACH(item, array)                                                                      \
  for (size_t item##_place = 0; item##_place < json_array_size(array); item##_place++)             \
    for (json_t * (item) = json_array_get(array, item##_place); item; (item) = NULL)
#define FOR_EACH_TEAM(team, report) FOR_EACH (team, teams_of(report))
json_t *teams_of(const json_t *report);

// A number of one team, or NAN.
double team_figure(const json_t *team, const char *key);
int threads_asked_of(const json_t *team);

// The one of some teams for which so many threads were asked, or NULL.
json_t *team_among(const json_t *teams, int threads_asked);

// The team that has the least or the most of a figure. A spreadsheet may have changed their order.
typedef enum { LEAST = -1, MOST = 1 } Extreme;
const json_t *team_with(Extreme extreme, const char *key, const json_t *report);

// A team's seconds. Returns how many there are, which is 0 if the report has lost them.
int team_samples(const json_t *team, double samples[MOST_SAMPLES]);

// What the report's comparison says of one of its teams, or NULL.
json_t *change_of(const json_t *report, const json_t *team);

// All that must agree for two reports to be compared.
Phrase describe_workload(const json_t *report);
ExitCode check_same_workload(const json_t *first, const json_t *second);

#endif
