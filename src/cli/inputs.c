// What a command works on: its sizes, its board and its files.
#include "cli/output.h"
#include "cli/values.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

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

// Adds the file's squares to those of --place and --block.
static ExitCode add_board_file(Arguments *arguments, int most, int *n) {
  FILE *stream = NULL;
  const ExitCode code = open_input(arguments->board_file, &stream);
  if (code)
    return code;
  nq_board board;
  nq_error error;
  const nq_status status = nq_read_board(stream, &board, n, &error);
  close_input(stream);
  if (status)
    return report_reading(arguments->board_file, status, &error);
  if (*n > most)
    return complain(EXIT_USAGE,
                    "%s: the board is larger than the limit of %d by %d: only solve goes further",
                    input_name(arguments->board_file), most, most);
  for (int row = 0; row < *n; row++) {
    arguments->board.queens[row] |= board.queens[row];
    arguments->board.blocked[row] |= board.blocked[row];
  }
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
    code = add_board_file(arguments, most, &n);
    if (!code && given && (sizes->first != n || sizes->last != n))
      return complain(EXIT_USAGE, "bad size '%s': the board in %s is %d by %d",
                      arguments->operands.items[0], arguments->board_file, n, n);
    sizes->first = sizes->last = n;
  }
  const bool has_squares = memcmp(&arguments->board, &(nq_board){0}, sizeof(nq_board)) != 0;
  arguments->options.n = sizes->first;
  arguments->options.board = has_squares || arguments->board_file ? &arguments->board : NULL;
  return code;
}

nq_evidence evidence_of(const Arguments *arguments) {
  nq_evidence evidence = arguments->evidence;
  evidence.files = arguments->operands.items;
  evidence.file_count = arguments->operands.count;
  evidence.drop_hosts = arguments->drop_hosts.items;
  evidence.drop_host_count = arguments->drop_hosts.count;
  return evidence;
}
