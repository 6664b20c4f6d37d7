#include "cli/commands/bench/saved.h"

#include "cli/values.h"
#include "text/lines.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const CONDITIONS[] = {"host",     "cpu_model", "kernel",  "bind",
                                  "compiler", "flags",     "version", NULL};

static const char SPACES[] = " \t\r\n\xEF\xBB\xBF"; // with the bytes of a byte order mark

const char *text_fact(const json_t *report, const char *key) {
  const char *text = json_string_value(json_object_get(json_object_get(report, "context"), key));
  return text ? text : "";
}

double number_fact(const json_t *report, const char *key) {
  return json_number_value(json_object_get(json_object_get(report, "context"), key));
}

const char *file_of(const json_t *report) {
  return *text_fact(report, "file") ? text_fact(report, "file") : "this study";
}

bool was_interrupted(const json_t *report) {
  return json_is_false(json_object_get(report, "complete")) ||
         strcasecmp(text_fact(report, "complete"), "no") == 0;
}

json_t *teams_of(const json_t *report) {
  return json_object_get(report, "results");
}

double team_figure(const json_t *team, const char *key) {
  const json_t *figure = json_object_get(team, key);
  return json_is_number(figure) ? json_number_value(figure) : NAN;
}

int threads_asked_of(const json_t *team) {
  return (int)fmax(team_figure(team, "threads_asked"), team_figure(team, "threads"));
}

const json_t *team_with(Extreme extreme, const char *key, const json_t *report) {
  const json_t *found = json_array_get(teams_of(report), 0);
  FOR_EACH_TEAM (team, report) {
    if ((double)extreme * (team_figure(team, key) - team_figure(found, key)) > 0)
      found = team;
  }
  return found;
}

int team_samples(const json_t *team, double samples[MOST_SAMPLES]) {
  const json_t *list = json_object_get(team, "samples");
  int count = 0;
  for (; count < MOST_SAMPLES && (size_t)count < json_array_size(list); count++)
    samples[count] = json_number_value(json_array_get(list, (size_t)count));
  return count;
}

json_t *team_among(const json_t *teams, int threads_asked) {
  FOR_EACH (team, teams) {
    if (threads_asked_of(team) == threads_asked)
      return team;
  }
  return NULL;
}

json_t *change_of(const json_t *report, const json_t *team) {
  return team_among(json_object_get(json_object_get(report, "comparison"), "teams"),
                    threads_asked_of(team));
}

Phrase describe_workload(const json_t *report) {
  return phrase("%s, n = %g, %s scaling, %s", text_fact(report, "workload"),
                number_fact(report, "n"), text_fact(report, "scaling"),
                text_fact(report, "signature"));
}

ExitCode check_same_workload(const json_t *first, const json_t *second) {
  const Phrase one = describe_workload(first), other = describe_workload(second);
  if (strcmp(one.text, other.text) == 0)
    return EXIT_DONE;
  return complain(EXIT_USAGE, "different workloads cannot be compared: %s has %s, but %s has %s",
                  file_of(first), one.text, file_of(second), other.text);
}

static bool is_team_size(double threads) {
  return threads >= 1 && threads <= NQ_MAX_THREADS && threads == (int)threads;
}

static const char *bad_key_of_team(const json_t *team) {
  if (!is_team_size(team_figure(team, "threads")))
    return "threads";
  if (json_object_get(team, "threads_asked") && !is_team_size(team_figure(team, "threads_asked")))
    return "threads_asked";
  double samples[MOST_SAMPLES];
  for (int i = team_samples(team, samples); i-- > 0;)
    if (!(samples[i] > 0))
      return "samples";
  return NULL;
}

// The first key that is missing or has an impossible value, or NULL.
static const char *bad_key_of(const json_t *report) {
  static const char *const texts[] = {"workload", "scaling", "signature"};
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
    if (!*text_fact(report, texts[i]))
      return texts[i];
  const double n = number_fact(report, "n");
  if (n < 0 || n > NQ_MAX_N || n != (int)n)
    return "n";
  FOR_EACH_TEAM (team, report) {
    if (bad_key_of_team(team))
      return bad_key_of_team(team);
  }
  return json_array_size(teams_of(report)) ? NULL : "results";
}

// One object after another, as when reports were joined with cat.
static ExitCode parse_json_reports(const char *file, const char *text, json_t *reports) {
  for (const char *rest = text; *(rest += strspn(rest, SPACES));) {
    json_error_t error;
    json_t *report = json_loads(rest, JSON_DISABLE_EOF_CHECK, &error);
    if (!report) {
      for (; text < rest; text++)
        error.line += *text == '\n';
      return complain(EXIT_USAGE, "%s, line %d: bad JSON: %s", file, error.line, error.text);
    }
    append(reports, report);
    rest += error.position;
  }
  return EXIT_DONE;
}

// The caller frees `text`, even after a failure.
static ExitCode read_text(const char *path, const char *file, char **text) {
  FILE *stream = NULL;
  ExitCode code = open_input(path, &stream);
  if (code)
    return code;
  const ssize_t length = getdelim(text, &(size_t){0}, '\0', stream);
  if (ferror(stream) || (length < 0 && !feof(stream)))
    code = complain(EXIT_SYSTEM, "%s: cannot read: %s", file, strerror(errno));
  else if (length <= 0 || !(*text)[length - 1])
    code = complain(EXIT_USAGE, length > 0 ? "%s " NOT_TEXT : "%s is empty", file);
  close_input(stream);
  return code;
}

static ExitCode parse_reports(const char *file, char *text, json_t *reports) {
  const char first = text[strspn(text, SPACES)];
  if (!first)
    return complain(EXIT_USAGE, "%s is empty", file);
  return first == '{' ? parse_json_reports(file, text, reports)
                      : parse_csv_reports(file, text, reports);
}

ExitCode read_reports(const char *path, json_t *reports) {
  const char *file = input_name(path);
  const size_t before = json_array_size(reports);
  char *text = NULL;
  ExitCode code = read_text(path, file, &text);
  if (!code)
    code = parse_reports(file, text, reports);
  free(text);
  for (size_t i = before; i < json_array_size(reports) && !code; i++) {
    json_t *report = json_array_get(reports, i);
    const char *key = bad_key_of(report);
    if (key)
      return complain(EXIT_USAGE, "%s is not a report of nqueens bench: it has no sound %s", file,
                      key);
    json_object_set_new(json_object_get(report, "context"), "file", json_text(file));
  }
  return code;
}

bool reports_differ(const json_t *reports, const char *key) {
  const json_t *first = json_array_get(reports, 0);
  FOR_EACH (report, reports) {
    if (strcmp(text_fact(report, key), text_fact(first, key)) != 0 ||
        number_fact(report, key) != number_fact(first, key))
      return true;
  }
  return false;
}

static ExitCode check_figures(const json_t *report) {
  static const char *const NEEDED[] = {"nodes_per_second", "speedup", "efficiency"};
  FOR_EACH_TEAM (team, report) {
    for (size_t i = 0; i < sizeof NEEDED / sizeof *NEEDED; i++)
      if (!(team_figure(team, NEEDED[i]) >= 0))
        return complain(EXIT_USAGE, "%s: a team in it has no sound %s", file_of(report), NEEDED[i]);
  }
  return EXIT_DONE;
}

// Only the bitmask engine's nodes take much the same time on a board of any size.
static bool differ_only_in_size(const json_t *a, const json_t *b) {
  return strcmp(text_fact(a, "workload"), "bitmask-v1") == 0 &&
         strcmp(text_fact(b, "workload"), "bitmask-v1") == 0 &&
         strcmp(text_fact(a, "scaling"), text_fact(b, "scaling")) == 0 &&
         number_fact(a, "n") != number_fact(b, "n");
}

ExitCode gather_reports(const Words *paths, json_t *reports) {
  if (!paths->count)
    return complain(EXIT_USAGE, "give a report that nqueens bench wrote as JSON or CSV");
  ExitCode code = EXIT_DONE;
  for (size_t i = 0; i < paths->count && !code; i++)
    code = read_reports(paths->items[i], reports);
  if (!code && json_array_size(reports) > MOST_REPORTS)
    return complain(EXIT_USAGE, "%zu studies are too many: give at most %d",
                    json_array_size(reports), MOST_REPORTS);
  FOR_EACH (report, reports) {
    code = code ? code : check_figures(report);
    for (size_t i = 0; i < report_place && !code; i++)
      if (!differ_only_in_size(json_array_get(reports, i), report))
        code = check_same_workload(json_array_get(reports, i), report);
  }
  if (!code && reports_differ(reports, "n"))
    note(SIZES_DIFFER);
  return code;
}
