#include "cli/values.h"

#include "cli/output.h"
#include "cli/table.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool is_number(const char *text, uint64_t *value) {
  nq_uint128 wide;
  if (nq_parse(text, &wide) != NQ_OK || wide.high)
    return false;
  *value = wide.low;
  return true;
}

bool is_pair(const char *text, const char *separator, uint64_t *first, uint64_t *second) {
  const char *middle = strstr(text, separator);
  if (!middle || middle - text >= NQ_DIGITS)
    return false;
  char left[NQ_DIGITS];
  snprintf(left, sizeof left, "%.*s", (int)(middle - text), text);
  return is_number(left, first) && is_number(middle + strlen(separator), second);
}

ExitCode read_number(const char *what, const char *text, uint64_t least, uint64_t most,
                     uint64_t *value) {
  if (is_number(text, value) && *value >= least && *value <= most)
    return EXIT_DONE;
  return complain(EXIT_USAGE, "bad %s '%s': give a whole number from %" PRIu64 " to %" PRIu64, what,
                  text, least, most);
}

// A positive decimal, such as 90 or 1.5, and what follows it. Returns 0 for anything else.
static double leading_decimal(const char *text, const char **rest) {
  char *end = NULL;
  const double value = strtod(text, &end);
  *rest = end;
  return end == text + strspn(text, "0123456789.") && value < 1e15 ? value : 0;
}

ExitCode read_duration(const char *what, const char *text, double *seconds) {
  static const char units[] = "smhd";
  static const double scales[] = {1, 60, 3600, 86400};
  const char *rest = NULL;
  *seconds = leading_decimal(text, &rest);
  const char *unit = *rest ? strchr(units, *rest) : units;
  if (!(*seconds > 0) || !unit || strlen(rest) > 1)
    return complain(EXIT_USAGE, "bad %s '%s': give a time above 0, such as 90s, 30m, 1.5h or 2d",
                    what, text);
  *seconds *= scales[unit - units];
  return EXIT_DONE;
}

ExitCode read_percentage(const char *what, const char *text, double *fraction) {
  const char *rest = NULL;
  *fraction = leading_decimal(text, &rest) / 100;
  const bool zero = rest > text && rest == text + strspn(text, "0.");
  if ((*fraction > 0 || zero) && (!*rest || strcmp(rest, "%") == 0))
    return EXIT_DONE;
  return complain(EXIT_USAGE, "bad %s '%s': give a percentage, such as 5 or 2.5", what, text);
}

ExitCode read_bytes(const char *what, const char *text, uint64_t *bytes) {
  static const char *const units[] = {"K", "KB", "KiB", "M", "MB", "MiB",
                                      "G", "GB", "GiB", "T", "TB", "TiB"};
  const char *rest = NULL;
  const double number = leading_decimal(text, &rest);
  for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
    const double size = number * (double)(UINT64_C(1024) << i / 3 * 10);
    if (strcasecmp(rest, units[i]) == 0 && size >= 1 && size < 0x1p63) {
      *bytes = (uint64_t)size;
      return EXIT_DONE;
    }
  }
  return complain(EXIT_USAGE, "bad %s '%s': give a size above 0, such as 512M or 16G", what, text);
}

ExitCode read_choice(const char *what, const char *text, const char *const *choices, int *index) {
  char offered[256] = "";
  for (*index = 0; choices[*index]; ++*index) {
    if (strcasecmp(text, choices[*index]) == 0)
      return EXIT_DONE;
    size_t used = strlen(offered);
    snprintf(offered + used, sizeof offered - used, "%s%s", used ? ", " : "", choices[*index]);
  }
  return complain(EXIT_USAGE, "bad %s '%s': choose from %s", what, text, offered);
}

nq_evidence evidence_of(const Arguments *arguments) {
  return (nq_evidence){.size = sizeof(nq_evidence),
                       .files = arguments->operands.items,
                       .file_count = arguments->operands.count,
                       .drop_hosts = arguments->drop_hosts.items,
                       .drop_host_count = arguments->drop_hosts.count,
                       .output = arguments->output,
                       .sample = arguments->sample,
                       .seed = arguments->seed};
}

ExitCode open_input(const char *path, FILE **stream) {
  *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
  if (!*stream)
    return complain(EXIT_USAGE, "cannot open '%s': %s", path, strerror(errno));
  struct stat facts;
  if (fstat(fileno(*stream), &facts) != 0 || !S_ISDIR(facts.st_mode))
    return EXIT_DONE;
  close_input(*stream);
  return complain(EXIT_USAGE, "'%s' is a folder: give a file", path);
}

void close_input(FILE *stream) {
  if (stream != stdin)
    fclose(stream);
}

const char *input_name(const char *path) {
  return strcmp(path, "-") == 0 ? "standard input" : path;
}

ExitCode report_reading(const char *path, nq_status status, const nq_error *error) {
  if (!status)
    return EXIT_DONE;
  return complain(status == NQ_INVALID ? EXIT_USAGE : EXIT_SYSTEM, "%s: %s", input_name(path),
                  error->message);
}

static ExitCode read_size_operand(const Words *operands, int most, bool ranges, Sizes *sizes) {
  uint64_t first = 0, last = 0;
  if (operands->count == 0)
    return complain(EXIT_USAGE, "the board's size is missing: give a number from 0 to %d", most);
  const char *text = operands->items[0];
  sizes->range = ranges && is_pair(text, "..", &first, &last);
  if (!sizes->range && is_number(text, &first))
    last = first;
  else if (!sizes->range)
    last = UINT64_MAX;
  if (first > last || last > (uint64_t)most)
    return complain(EXIT_USAGE, "bad size '%s': give a whole number from 0 to %d%s", text, most,
                    ranges ? ", or a rising range such as 8..12" : "");
  if (operands->count > 1) {
    const char *second = operands->items[1];
    if (ranges && operands->count == 2 && !sizes->range && is_number(second, &last) &&
        last <= (uint64_t)most)
      return complain(EXIT_USAGE, "two sizes, '%s' and '%s': for a range, write %s..%s", text,
                      second, first < last ? text : second, first < last ? second : text);
    return complain(EXIT_USAGE, "unexpected argument '%s': give one size", second);
  }
  sizes->first = (int)first;
  sizes->last = (int)last;
  return EXIT_DONE;
}

// Adds the file's squares to those of --place.
static ExitCode read_board_file(Arguments *arguments, int *n) {
  FILE *stream = NULL;
  ExitCode code = open_input(arguments->board_file, &stream);
  if (code)
    return code;
  nq_puzzle puzzle;
  nq_error error;
  const nq_status status = nq_read_puzzle(stream, &puzzle, &error);
  close_input(stream);
  if (status)
    return report_reading(arguments->board_file, status, &error);
  if (puzzle.n > NQ_MAX_N && arguments->command->bit != IN_SOLVE)
    return complain(EXIT_USAGE,
                    "%s: the board is larger than the limit of %d by %d: only solve goes further",
                    input_name(arguments->board_file), NQ_MAX_N, NQ_MAX_N);
  for (int row = 0; row < puzzle.n; row++) {
    arguments->puzzle.queens[row] |= puzzle.queens[row];
    arguments->puzzle.blocked[row] = puzzle.blocked[row];
  }
  *n = puzzle.n;
  return EXIT_DONE;
}

// Only solve takes squares that do not fit, and only on a board that it never gives to nq_solve.
static ExitCode narrow_puzzle(Arguments *arguments) {
  const nq_puzzle *puzzle = &arguments->puzzle;
  for (int row = 0; row < NQ_MAX_PUZZLE_N && puzzle->n <= NQ_MAX_N; row++)
    if (puzzle->queens[row] > (row < NQ_MAX_N ? UINT32_MAX : 0))
      return complain(EXIT_USAGE,
                      "the queen in row %d is off the board: rows and columns go up to %d", row + 1,
                      puzzle->n);
  for (int row = 0; row < NQ_MAX_N; row++) {
    arguments->board.queens[row] = (uint32_t)puzzle->queens[row];
    arguments->board.blocked[row] = (uint32_t)puzzle->blocked[row];
  }
  arguments->options.board = &arguments->board;
  return EXIT_DONE;
}

int largest_size(nq_sequence sequence) {
  nq_ability ability = NQ_INIT(nq_ability);
  return nq_describe_ability(sequence, NQ_ENGINE_AUTO, &ability) ? ability.largest_n : NQ_MAX_N;
}

ExitCode read_sizes(Arguments *arguments, int most, bool ranges, Sizes *sizes) {
  *sizes = (Sizes){0};
  const bool given = arguments->operands.count > 0 || !arguments->board_file;
  ExitCode code = given ? read_size_operand(&arguments->operands, most, ranges, sizes) : EXIT_DONE;
  if (!code && arguments->board_file) {
    int n = 0;
    code = read_board_file(arguments, &n);
    if (!code && given && (sizes->first != n || sizes->last != n))
      return complain(EXIT_USAGE, "bad size '%s': the board in %s is %d by %d",
                      arguments->operands.items[0], arguments->board_file, n, n);
    sizes->first = sizes->last = n;
  }
  arguments->options.n = arguments->puzzle.n = sizes->first;
  return !code && (arguments->board_file || arguments->placed) ? narrow_puzzle(arguments) : code;
}
