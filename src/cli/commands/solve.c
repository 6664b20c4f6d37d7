// nqueens solve
#include "base/clock.h"
#include "cli/boards.h"
#include "cli/output.h"
#include "cli/values.h"

static SolveMethod method_of(const Arguments *arguments) {
  if (arguments->method != METHOD_AUTO)
    return arguments->method;
  if (arguments->options.n <= NQ_MAX_N)
    return METHOD_FIRST;
  return arguments->options.board ? METHOD_ANY : METHOD_CONSTRUCT;
}

static ExitCode search(const Arguments *arguments, SolveMethod method,
                       int columns[NQ_MAX_PUZZLE_N]) {
  const nq_options *options = &arguments->options;
  if (method == METHOD_FIRST && options->n > NQ_MAX_N)
    return complain(EXIT_USAGE, "bad size '%d': --method first goes up to %d, and any to %d",
                    options->n, NQ_MAX_N, NQ_MAX_PUZZLE_N);
  if (options->n > NQ_MAX_PUZZLE_N)
    return complain(EXIT_USAGE, "bad size '%d': %s goes up to %d", options->n,
                    options->board ? "a board with --place or --block" : "--method any",
                    NQ_MAX_PUZZLE_N);
  nq_error error;
  return report_status(method == METHOD_FIRST ? nq_solve(options, columns, &error)
                                              : nq_solve_any(options, columns, &error),
                       &error);
}

static ExitCode check_construction(const nq_options *options) {
  if (options->board)
    return complain(EXIT_USAGE, "--method construct cannot take placed queens or blocked squares: "
                                "use auto, first or any");
  if (options->n > 0 && !nq_construct(options->n, 1))
    return complain(EXIT_NO, "there is no solution for n = %d", options->n);
  return EXIT_DONE;
}

ExitCode run_solve(Arguments *arguments) {
  const nq_options *options = &arguments->options;
  Sizes sizes;
  ExitCode code = read_sizes(arguments, NQ_MAX_CONSTRUCT_N, false, &sizes);
  if (code)
    return code;
  int columns[NQ_MAX_PUZZLE_N];
  const SolveMethod method = method_of(arguments);
  const bool constructs = method == METHOD_CONSTRUCT;
  code = constructs ? check_construction(options) : search(arguments, method, columns);
  if (code)
    return code;
  const BoardFormat *format = board_format(arguments->format);
  if (options->n > format->largest_n)
    return complain(EXIT_USAGE, "bad size '%d': --format %s goes up to %d; use --format columns",
                    options->n, format->name, format->largest_n);
  Deadline deadline = {.seconds = clock_seconds() + options->time_limit};
  format->print((Solution){options->n, constructs ? NULL : columns,
                           constructs && options->time_limit > 0 ? &deadline : NULL});
  fputs(format->after_one, stdout);
  code = flush_output();
  return code || !deadline.passed
             ? code
             : complain(EXIT_INCOMPLETE, "the time limit ran out, so the solution is cut short");
}
