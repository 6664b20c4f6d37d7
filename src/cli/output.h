// Results go to standard output and everything else to standard error, a line at a time.
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/cli.h"

#include <jansson.h>

enum { SHORT_TEXT = 32 };

// One line on standard error, after the program's name.
__attribute__((format(printf, 1, 2))) void note(const char *format, ...);

// A note that yields an exit code: `return complain(EXIT_USAGE, "...");`.
#define complain(code, ...) (note(__VA_ARGS__), (ExitCode)(code))

// What each exit code means, from 0; ends with NULL.
extern const char *const exit_code_meanings[];

// Notes the library's error, unless there is none or a signal caused it, and gives its exit code.
ExitCode report_status(nq_status status, const nq_error *error);

// For nq_options.on_warning.
void print_warning(const char *message, void *context);

// Rewrites the progress line on a terminal, or adds a line to a log. NULL clears it.
void status_line(const char *text);

// Flushes standard output. A write that has failed at any time is noted, once, and is EXIT_SYSTEM.
ExitCode flush_output(void);

// Prints `value` on one line and releases it. NULL, which Jansson gives when short of memory,
// fails.
ExitCode print_json(json_t *value);

// The same for another stream, whose owner must look for a failed write.
ExitCode write_json_line(FILE *stream, json_t *value);

// These add an item to an array, or one object's members to another, and take over both. They give
// NULL if either is NULL or memory is short.
json_t *appended(json_t *array, json_t *item);
json_t *extended(json_t *object, json_t *members);

// A count as a JSON string, since JSON's numbers lose digits past 2^53.
json_t *json_count(nq_uint128 count);

// A number, or null where it has no meaning; and an array of them.
json_t *json_figure(double value);
json_t *json_figures(const double *values, int count);

// Such as "3.2 s", "4 min 5 s" or "12 days". Both return `text`.
const char *format_duration(double seconds, char text[SHORT_TEXT]);
const char *format_bytes(uint64_t bytes, char text[SHORT_TEXT]);

bool format_is(const Arguments *arguments, const char *format);

// output_file.c: a file is written whole or not at all, so that a failure leaves an earlier one as
// it was. The second finds out, before long work, whether that could begin.
typedef ExitCode (*Writer)(FILE *stream, const json_t *content);
ExitCode write_whole_file(const char *path, Writer writer, const json_t *content);
ExitCode check_writable(const char *path);

// Letter case does not matter.
bool has_extension(const char *path, const char *extension);

// ---- progress.c: the progress line, and stopping cleanly on a signal

// Sets the callbacks of arguments->options. Once a count is under way, SIGINT and SIGTERM cancel
// it, so that it saves its work, and do not end the process at once.
void follow_progress(Arguments *arguments);

// After follow_progress: lets those signals cancel even a run that has no checkpoint or terminal.
void catch_signals(void);

// If one of those signals came, dies by it, as a shell or a batch system expects.
void die_if_signalled(void);

// Asks for a note of the time left, where there is no progress line to tell it.
void foretell(const Arguments *arguments);

#endif
