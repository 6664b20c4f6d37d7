#include "cli/output.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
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

void print_warning(const char *message, void *context) {
  (void)context;
  note("warning: %s", message);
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

ExitCode write_json_line(FILE *stream, json_t *value) {
  const bool failed = !value || json_dumpf(value, stream, JSON_REAL_PRECISION(9)) != 0;
  if (value)
    fputc('\n', stream);
  json_decref(value);
  return failed && !ferror(stream) ? complain(EXIT_SYSTEM, "out of memory") : EXIT_DONE;
}

ExitCode print_json(json_t *value) {
  const ExitCode code = write_json_line(stdout, value), flushed = flush_output();
  return code ? code : flushed;
}

static json_t *unless_failed(int failed, json_t *value) {
  if (!failed)
    return value;
  json_decref(value);
  return NULL;
}

json_t *appended(json_t *array, json_t *item) {
  return unless_failed(json_array_append_new(array, item), array);
}

json_t *extended(json_t *object, json_t *members) {
  return unless_failed(json_object_update_new(object, members), object);
}

json_t *json_count(nq_uint128 count) {
  char digits[NQ_DIGITS];
  return json_string(nq_format(count, digits));
}

json_t *json_figure(double value) {
  return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_figures(const double *values, int count) {
  json_t *list = json_array();
  for (int i = 0; i < count; i++)
    list = appended(list, json_figure(values[i]));
  return list;
}

const char *format_duration(double seconds, char text[SHORT_TEXT]) {
  const double day = 86400, year = 365.25 * day;
  const int whole = seconds < 2 * day ? (int)seconds : 0;
  if (seconds < 60)
    snprintf(text, SHORT_TEXT, "%.*f s", seconds < 1 ? 2 : 1, seconds);
  else if (seconds < 3600)
    snprintf(text, SHORT_TEXT, "%d min %d s", whole / 60, whole % 60);
  else if (seconds < 2 * day)
    snprintf(text, SHORT_TEXT, "%d h %d min", whole / 3600, whole / 60 % 60);
  else if (seconds < 2 * year)
    snprintf(text, SHORT_TEXT, "%.1f days", seconds / day);
  else
    snprintf(text, SHORT_TEXT, "%.4g years", seconds / year);
  return text;
}

const char *format_bytes(uint64_t bytes, char text[SHORT_TEXT]) {
  static const char *const units[] = {"KiB", "MiB", "GiB", "TiB"};
  double size = (double)bytes / 1024;
  int unit = 0;
  for (; unit < 3 && size >= 1024; unit++)
    size /= 1024;
  snprintf(text, SHORT_TEXT, "%.*g %s", size < 1000 ? 3 : 4, size, units[unit]);
  return text;
}

bool format_is(const Arguments *arguments, const char *format) {
  return strcmp(arguments->format, format) == 0;
}
