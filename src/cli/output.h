// Results go to standard output and everything else to standard error, a line at a time.
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "base/counts.h"
#include "base/error.h"
#include "cli/cli.h"

#include <jansson.h>
#include <limits.h>
#include <stdio.h>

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

// Zeroed memory, for Jansson too. The command's own needs are small, and no count is under way when
// it has them, so if memory is short this says so and ends the process.
void *allocate(size_t bytes);

// Prints `value` on one line and releases it.
ExitCode print_json(json_t *value);

// The same for another stream, whose owner must look for a failed write, and keeps the value.
void write_json_line(FILE *stream, const json_t *value);

// These add an item to an array, or one object's members to another, and take that over.
void append(json_t *array, json_t *item);
json_t *extended(json_t *object, json_t *members);

// `OBJECT({"n", json_integer(8)}, FIELD(report, seconds), FLAG(report, sagged))` is an object with
// those members. A struct's field gives its own name, and its type gives the form; NAME is for an
// enum.
typedef struct {
  const char *key;
  json_t *value;
} Member;

// clang-format off
#define OBJECT(...) object_of((Member[]){__VA_ARGS__, {0}})
#define NAME(owner, name) {#name, json_string(nq_##name##_name((owner)->name))}
#define FLAG(owner, name) {#name, json_boolean((owner)->name)}
#define FIELD(owner, name) {#name, _Generic((owner)->name,                                         \
    double: json_figure, uint64_t: json_size, nq_uint128: json_count,                              \
    char *: json_text, const char *: json_text, default: json_integer)((owner)->name)}
// clang-format on
json_t *object_of(const Member *members);
json_t *json_size(uint64_t size);

// A count as a JSON string, since JSON's numbers lose digits past 2^53.
json_t *json_count(nq_uint128 count);

// A number, or null where it has no meaning; and an array of them.
json_t *json_figure(double value);
json_t *json_figures(const double *values, int count);

// A few words for a message: `printf("%s", in_time(seconds).text)`.
typedef struct {
  char text[8 * SHORT_TEXT];
} Phrase;

Phrase in_time(double seconds); // such as "3.2 s", "4 min 5 s" or "12 days"
Phrase in_bytes(uint64_t bytes);

__attribute__((format(printf, 1, 2))) Phrase phrase(const char *format, ...);

bool format_is(const Arguments *arguments, const char *format);

// output_file.c: a file is written whole or not at all, so that a failure leaves an earlier one as
// it was. Closing takes how the writing went, and returns how the whole did.
typedef struct {
  FILE *stream;
  const char *path;
  char draft[PATH_MAX + SHORT_TEXT]; // empty if the stream is of the file itself
} Output;

ExitCode open_output(const char *path, Output *output);
ExitCode close_output(Output *output, ExitCode so_far);
ExitCode check_writable(const char *path); // before long work

// Letter case does not matter.
bool has_extension(const char *path, const char *extension);

// ---- progress.c: the progress line, and stopping cleanly on a signal

// A forecast is a note of the time left, where there is no progress line to tell it.
typedef enum { AS_USUAL, WITH_FORECASTS, TO_THE_REPORT } Following;

// Sets the callbacks of arguments->options. Once work is under way that has a checkpoint to save,
// or is followed TO_THE_REPORT, SIGINT and SIGTERM cancel it and do not end the process at once.
void follow_progress(Arguments *arguments, Following following);

// If one of those signals came, dies by it, as a shell or a batch system expects.
void die_if_signalled(void);

// ---- safe_text.c: users' text, such as a label or the name of a host or a file, stays text in
// every format. Bytes that are not UTF-8 become U+FFFD, and so do control characters, except in
// JSON.

// As a JSON string.
json_t *json_text(const char *text);

// For a terminal or a log.
void print_plain_text(FILE *stream, const char *text);

// One field, without the comma. What a spreadsheet would take for a formula gets a ' in front.
void print_csv_text(FILE *stream, const char *text);

// The text of a field that print_csv_text wrote, once its quotes are off.
const char *without_csv_guard(const char *field);

// For a paragraph, a heading or a table's cell, but not for a code span.
void print_markdown_text(FILE *stream, const char *text);

// A string of gnuplot's, with its quotes, that also stays text in the SVG that gnuplot writes.
void print_gnuplot_text(FILE *stream, const char *text);

#endif
