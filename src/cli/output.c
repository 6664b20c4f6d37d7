#include "cli/output.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool status_line_shown, write_failure_noted;

void status_line(const char *text) {
  if (text && !isatty(STDERR_FILENO)) {
    fprintf(stderr, "%s\n", text);
  } else if (text || status_line_shown) {
    fprintf(stderr, "\r%s\033[K", text ? text : "");
    status_line_shown = text != NULL;
  }
}

void note(const char *format, ...) {
  char line[2048];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  for (char *c = line; *c; c++) // a quoted value must not break the line or steer the terminal
    if ((unsigned char)*c < ' ')
      *c = '?';
  status_line(NULL);
  fprintf(stderr, "nqueens: %s\n", line);
}

const char *const exit_code_meanings[] = {
    "Done",
    "The answer is no: no solution, an invalid board, a mismatch or a conflict",
    "Bad usage or input",
    "The system failed: memory, a write, a full disk or a locked file",
    "Incomplete: units are missing, time ran out, or there was nothing to compare with",
    NULL};

ExitCode report_status(nq_status status, const nq_error *error) {
  if (status != NQ_OK && status != NQ_CANCELLED)
    note("%s", error->message);
  switch (status) {
  case NQ_OK:
    return EXIT_DONE;
  case NQ_NO_SOLUTION:
  case NQ_MISMATCH:
    return EXIT_NO;
  case NQ_INVALID:
    return EXIT_USAGE;
  case NQ_INCOMPLETE:
  case NQ_CANCELLED:
    return EXIT_INCOMPLETE;
  default:
    return EXIT_SYSTEM;
  }
}

// Each count of a range has the same to say of its team.
void print_warning(const char *message, void *context) {
  (void)context;
  static nq_error last;
  if (strcmp(message, last.message) != 0)
    note("warning: %s", message);
  snprintf(last.message, sizeof last.message, "%s", message);
}

ExitCode flush_output(void) {
  const bool flushed = fflush(stdout) == 0;
  if (flushed && !ferror(stdout))
    return EXIT_DONE;
  if (!write_failure_noted)
    note("cannot write to standard output: %s", flushed ? "a write failed" : strerror(errno));
  write_failure_noted = true;
  return EXIT_SYSTEM;
}

static void need(bool had_memory) {
  if (had_memory)
    return;
  fflush(stdout);
  _Exit(complain(EXIT_SYSTEM, "out of memory"));
}

void *allocate(size_t bytes) {
  void *memory = calloc(1, bytes + 1);
  need(memory);
  return memory;
}

void write_json_line(FILE *stream, const json_t *value) {
  need(json_dumpf(value, stream, JSON_REAL_PRECISION(9)) == 0 || ferror(stream));
  fputc('\n', stream);
}

ExitCode print_json(json_t *value) {
  write_json_line(stdout, value);
  json_decref(value);
  return flush_output();
}

void append(json_t *array, json_t *item) {
  need(json_array_append_new(array, item) == 0);
}

json_t *extended(json_t *object, json_t *members) {
  need(json_object_update_new(object, members) == 0);
  return object;
}

json_t *object_of(const Member *members) {
  json_t *object = json_object();
  for (; members->key; members++)
    need(json_object_set_new(object, members->key, members->value) == 0);
  return object;
}

json_t *json_size(uint64_t size) {
  return json_integer((json_int_t)size);
}

json_t *json_count(nq_uint128 count) {
  return json_string(DECIMAL(count));
}

json_t *json_figure(double value) {
  return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_figures(const double *values, int count) {
  json_t *list = json_array();
  for (int i = 0; i < count; i++)
    append(list, json_figure(values[i]));
  return list;
}

Phrase phrase(const char *format, ...) {
  Phrase made;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(made.text, sizeof made.text, format, arguments);
  va_end(arguments);
  return made;
}

Phrase in_time(double seconds) {
  const double day = 86400, year = 365.25 * day;
  const int whole = seconds < 2 * day ? (int)seconds : 0;
  if (seconds < 60)
    return phrase("%.*f s", seconds < 1 ? 2 : 1, seconds);
  if (seconds < 3600)
    return phrase("%d min %d s", whole / 60, whole % 60);
  if (seconds < 2 * day)
    return phrase("%d h %d min", whole / 3600, whole / 60 % 60);
  return seconds < 2 * year ? phrase("%.1f days", seconds / day)
                            : phrase("%.4g years", seconds / year);
}

Phrase in_bytes(uint64_t bytes) {
  static const char *const units[] = {"KiB", "MiB", "GiB", "TiB"};
  double size = (double)bytes / 1024;
  int unit = 0;
  for (; unit < 3 && size >= 1024; unit++)
    size /= 1024;
  return phrase("%.*g %s", size < 1000 ? 3 : 4, size, units[unit]);
}

bool format_is(const Arguments *arguments, const char *format) {
  return strcmp(arguments->format, format) == 0;
}
