// nqueens list
#include "cli/boards.h"
#include "cli/output.h"
#include "cli/values.h"

typedef struct {
  const BoardFormat *format;
  uint64_t printed, limit;
} Listing;

static int print_solution(const int *columns, int n, void *context) {
  Listing *listing = context;
  if (listing->limit == 0)
    return 1;
  fputs(listing->printed ? listing->format->between : listing->format->before_list, stdout);
  listing->format->print((Solution){.n = n, .columns = columns});
  return ++listing->printed == listing->limit || ferror(stdout);
}

ExitCode run_list(Arguments *arguments) {
  Sizes sizes;
  const ExitCode code = read_sizes(arguments, NQ_MAX_N, false, &sizes);
  if (code)
    return code;
  Listing listing = {.format = board_format(arguments->format), .limit = arguments->limit};
  nq_error error;
  const nq_status status = nq_list(&arguments->options, print_solution, &listing, &error);
  if (status && status != NQ_INCOMPLETE)
    return report_status(status, &error);
  if (!listing.printed) // the opening has waited, so that a refusal prints nothing
    fputs(listing.format->before_list, stdout);
  fputs(listing.format->after_list, stdout);
  const ExitCode written = flush_output();
  return written ? written : report_status(status, &error);
}
