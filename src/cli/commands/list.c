// nqueens list
#include "cli/boards.h"
#include "cli/output.h"
#include "cli/values.h"

typedef struct {
  const BoardFormat *format;
  uint64_t printed, limit;
} Printer;

static int print_solution(const int *columns, int n, void *context) {
  Printer *printer = context;
  if (printer->limit == 0)
    return 1;
  fputs(printer->printed ? printer->format->between : printer->format->before_list, stdout);
  printer->format->print((Solution){.n = n, .columns = columns});
  return ++printer->printed == printer->limit || ferror(stdout);
}

ExitCode run_list(Arguments *arguments) {
  Sizes sizes;
  const ExitCode code = read_sizes(arguments, NQ_MAX_N, false, &sizes);
  if (code)
    return code;
  Printer printer = {.format = board_format(arguments->format), .limit = arguments->limit};
  nq_error error;
  const nq_status status = nq_list(&arguments->options, print_solution, &printer, &error);
  if (status && status != NQ_INCOMPLETE)
    return report_status(status, &error);
  if (!printer.printed) // the opening has waited, so that a refusal prints nothing
    fputs(printer.format->before_list, stdout);
  fputs(printer.format->after_list, stdout);
  const ExitCode written = flush_output();
  return written ? written : report_status(status, &error);
}
