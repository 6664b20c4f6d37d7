// Reports as CSV, in which each row stands alone. They are read as bench wrote them, as cat joined
// them, or as a spreadsheet saved them again.
#include "cli/commands/bench/saved.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Of every column, in the order of writing. Each is the name of a key in JSON.
static const char HEADER[] =
    "host,workload,n,scaling,kernel,signature,bind,threads,threads_asked,baseline_threads,"
    "median_seconds,spread,speedup,efficiency,karp_flatt,nodes_per_second,imbalance,"
    "cpus_used,sockets_used,smt_threads,slow_threads,samples,busy_seconds,cpus,"
    "cpu_model,compiler,flags,version,label,seconds_before,change,noise,verdict,"
    "date,system,complete,cores";

static void write_value(FILE *stream, const json_t *value) {
  if (json_is_string(value))
    print_csv_text(stream, json_string_value(value));
  else if (json_is_number(value))
    fprintf(stream, "%.6g", json_number_value(value));
  else if (json_is_boolean(value))
    fputs(json_is_true(value) ? "yes" : "no", stream);
  FOR_EACH (item, value) {
    fprintf(stream, "%s%.6g", item_place ? " " : "", json_number_value(item));
  }
}

void write_csv_row(FILE *stream, const char *header, const json_t *const *owners, size_t count) {
  for (const char *end = header; *end; header = end + 1) {
    end = strchrnul(header, ',');
    const Phrase key = phrase("%.*s", (int)(end - header), header);
    const json_t *value = NULL;
    for (size_t i = 0; i < count && !value; i++)
      value = json_object_get(owners[i], key.text);
    write_value(stream, value);
    fputc(*end ? ',' : '\n', stream);
  }
}

void write_csv_report(FILE *stream, const json_t *report) {
  fprintf(stream, "%s\n", HEADER);
  FOR_EACH_TEAM (team, report) {
    const json_t *owners[] = {team, change_of(report, team), json_object_get(report, "context"),
                              report};
    write_csv_row(stream, HEADER, owners, 4);
  }
}

typedef enum { CONTEXT_TEXT, CONTEXT_NUMBER, TEAM_NUMBER, TEAM_LIST } Kind;

// Those that are read again.
static const struct {
  const char *name;
  Kind kind;
  bool needed;
} COLUMNS[] = {
    {"host", CONTEXT_TEXT, true},
    {"workload", CONTEXT_TEXT, true},
    {"n", CONTEXT_NUMBER, true},
    {"scaling", CONTEXT_TEXT, true},
    {"kernel", CONTEXT_TEXT, true},
    {"signature", CONTEXT_TEXT, true},
    {"bind", CONTEXT_TEXT, true},
    {"threads", TEAM_NUMBER, true},
    {"baseline_threads", CONTEXT_NUMBER, true},
    {"speedup", TEAM_NUMBER, true},
    {"efficiency", TEAM_NUMBER, true},
    {"nodes_per_second", TEAM_NUMBER, true},
    {"threads_asked", TEAM_NUMBER, false},
    {"sockets_used", TEAM_NUMBER, false},
    {"smt_threads", TEAM_NUMBER, false},
    {"slow_threads", TEAM_NUMBER, false},
    {"samples", TEAM_LIST, false},
    {"cpu_model", CONTEXT_TEXT, false},
    {"compiler", CONTEXT_TEXT, false},
    {"flags", CONTEXT_TEXT, false},
    {"version", CONTEXT_TEXT, false},
    {"label", CONTEXT_TEXT, false},
    {"complete", CONTEXT_TEXT, false},
    {"cores", CONTEXT_NUMBER, false},
};

enum {
  COLUMN_COUNT = sizeof COLUMNS / sizeof *COLUMNS,
  NAMES_OF_A_HEADER = 3, // a title might have one or two by chance
  MOST_CELLS = 256,
  HEADER_ROOM = 4096
};

typedef struct {
  const char *file;
  int line;
  char separator; // 0 until a header has come
  int width;
  int places[COLUMN_COUNT]; // among a row's cells, or -1
  size_t first_report;      // of this file
} Sheet;

// Takes the quotes and the outer spaces off the first cell, in place. `rest` ends as NULL.
static char *cut_cell(char **rest, char separator) {
  char *cell = *rest + strspn(*rest, " "), *from = cell, *to = cell;
  for (bool quoted = false; *from && (quoted || *from != separator); from++) {
    if (*from != '"' || (quoted && from[1] == '"' && from++))
      *to++ = *from;
    else
      quoted = !quoted;
  }
  *rest = *from ? from + 1 : NULL;
  while (to > cell && to[-1] == ' ')
    to--;
  *to = '\0';
  return cell;
}

static int cut_cells(char *line, char separator, char *cells[MOST_CELLS]) {
  int count = 0;
  while (line && count < MOST_CELLS)
    cells[count++] = cut_cell(&line, separator);
  return count;
}

// Takes the line as the header of the rows below it, if it is one.
static bool take_header(Sheet *sheet, const char *line) {
  for (const char *separator = ",;\t"; *separator; separator++) {
    char copy[HEADER_ROOM], *cells[MOST_CELLS];
    snprintf(copy, sizeof copy, "%s", line);
    Sheet headed = *sheet;
    headed.separator = *separator;
    headed.width = cut_cells(copy, *separator, cells);
    int names = 0;
    for (int column = 0; column < COLUMN_COUNT; column++) {
      int place = 0;
      while (place < headed.width && strcasecmp(cells[place], COLUMNS[column].name) != 0)
        place++;
      headed.places[column] = place < headed.width ? place : -1;
      names += place < headed.width;
    }
    if (names >= NAMES_OF_A_HEADER) {
      *sheet = headed;
      return true;
    }
  }
  return false;
}

static ExitCode check_header(const Sheet *sheet) {
  for (int column = 0; column < COLUMN_COUNT; column++)
    if (COLUMNS[column].needed && sheet->places[column] < 0)
      return complain(EXIT_USAGE, "%s is not a CSV report of nqueens bench: it has no column %s",
                      sheet->file, COLUMNS[column].name);
  return EXIT_DONE;
}

// Where commas do not part the cells, they are decimal commas.
static ExitCode read_figure(const Sheet *sheet, int column, char *text, json_t **value) {
  char *comma = strchr(text, ','), *end = NULL;
  if (comma && sheet->separator != ',')
    *comma = '.';
  const double number = strtod(text, &end);
  if (end == text || *end || !isfinite(number) || number < 0)
    return complain(EXIT_USAGE, "%s, line %d: bad %s '%s': it must be a plain number, from 0 up",
                    sheet->file, sheet->line, COLUMNS[column].name, text);
  *value = json_real(number);
  return EXIT_DONE;
}

static ExitCode read_cell(const Sheet *sheet, int column, char *cell, json_t **value) {
  if (COLUMNS[column].kind == CONTEXT_TEXT) {
    *value = json_text(without_csv_guard(cell));
    return EXIT_DONE;
  }
  if (COLUMNS[column].kind != TEAM_LIST)
    return read_figure(sheet, column, cell, value);
  ExitCode code = EXIT_DONE;
  *value = json_array();
  for (char *word; !code && (word = strtok_r(cell, " ", &cell));) {
    json_t *item = NULL;
    code = read_figure(sheet, column, word, &item);
    json_array_append_new(*value, item);
  }
  return code;
}

// A row joins the latest report that has its context and lacks its team, or else begins one.
static json_t *report_for(const Sheet *sheet, json_t *context, const json_t *team,
                          json_t *reports) {
  for (size_t i = json_array_size(reports); i-- > sheet->first_report;) {
    json_t *report = json_array_get(reports, i);
    if (json_equal(json_object_get(report, "context"), context) &&
        !team_among(teams_of(report), threads_asked_of(team)))
      return report;
  }
  json_t *report = json_pack("{sO s[]}", "context", context, "results");
  append(reports, report);
  return report;
}

static ExitCode read_row(const Sheet *sheet, char *line, json_t *reports) {
  char *cells[MOST_CELLS];
  if (cut_cells(line, sheet->separator, cells) != sheet->width)
    return complain(EXIT_USAGE, "%s, line %d: it does not have the %d columns of the header",
                    sheet->file, sheet->line, sheet->width);
  json_t *context = json_object(), *team = json_object();
  ExitCode code = EXIT_DONE;
  for (int column = 0; column < COLUMN_COUNT && !code; column++) {
    if (sheet->places[column] < 0)
      continue;
    const Kind kind = COLUMNS[column].kind;
    json_t *owner = kind == CONTEXT_TEXT || kind == CONTEXT_NUMBER ? context : team, *value = NULL;
    code = read_cell(sheet, column, cells[sheet->places[column]], &value);
    json_object_set_new(owner, COLUMNS[column].name, value);
  }
  if (!code)
    json_array_append(teams_of(report_for(sheet, context, team, reports)), team);
  json_decref(context);
  json_decref(team);
  return code;
}

ExitCode parse_csv_reports(const char *file, char *text, json_t *reports) {
  static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF"; // cat may have put one on a later line
  Sheet sheet = {.file = file, .first_report = json_array_size(reports)};
  ExitCode code = EXIT_DONE;
  for (char *line; !code && (line = text);) {
    char *end = line + strcspn(line, "\r\n");
    text = *end ? end + 1 + (end[0] == '\r' && end[1] == '\n') : NULL;
    *end = '\0';
    sheet.line++;
    if (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
      line += strlen(BYTE_ORDER_MARK);
    if (take_header(&sheet, line))
      code = check_header(&sheet);
    else if (sheet.separator && line[strspn(line, " \t,;\"")]) // past any title, and not blank
      code = read_row(&sheet, line, reports);
  }
  if (code || json_array_size(reports) > sheet.first_report)
    return code;
  return complain(EXIT_USAGE, "%s %s", file,
                  sheet.separator ? "holds no results"
                                  : "is not a CSV report of nqueens bench, nor a JSON one");
}
