// nqueens solve
#include "cli/boards.h"
#include "cli/output.h"
#include "cli/values.h"

#include <string.h>

static ExitCode find_first(const nq_options *options, int columns[NQ_MAX_N]) {
  if (options->n > NQ_MAX_N)
    return complain(EXIT_USAGE, "bad size '%d': %s goes up to %d", options->n,
                    options->board ? "a board with --place" : "--method first", NQ_MAX_N);
  nq_error error;
  return report_status(nq_solve(options, columns, &error), &error);
}

static ExitCode check_construction(const nq_options *options) {
  if (options->board)
    return complain(EXIT_USAGE, "--method construct cannot take placed queens or blocked squares: "
                                "use auto or first");
  if (options->n > 0 && !nq_construct(options->n, 1))
    return complain(EXIT_NO, "there is no solution for n = %d", options->n);
  return EXIT_DONE;
}

static bool should_search(const Arguments *arguments) {
  if (strcmp(arguments->method, "auto") == 0)
    return arguments->options.n <= NQ_MAX_N || arguments->options.board;
  return strcmp(arguments->method, "first") == 0;
}

ExitCode run_solve(Arguments *arguments) {
  const nq_options *options = &arguments->options;
  Sizes sizes;
  ExitCode code = read_sizes(arguments, NQ_MAX_CONSTRUCT_N, false, &sizes);
  if (code)
    return code;
  int columns[NQ_MAX_N];
  const bool search = should_search(arguments);
  code = search ? find_first(options, columns) : check_construction(options);
  if (code)
    return code;
  const BoardFormat *format = board_format(arguments->format);
  if (options->n > format->largest_n)
    return complain(EXIT_USAGE, "bad size '%d': --format %s goes up to %d; use --format columns",
                    options->n, format->name, format->largest_n);
  format->print((Solution){options->n, search ? columns : NULL});
  fputs(format->after_one, stdout);
  return flush_output();
}
