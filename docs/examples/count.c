// Counts the solutions for N, shows its progress, and gives up after some seconds.
//
//   cc count.c $(pkg-config --cflags --libs nqueens) -o count && ./count 18 60
#include <nqueens.h>

#include <stdio.h>
#include <stdlib.h>

// Returning nonzero cancels the count.
static int show_progress(const nq_progress *progress, void *context) {
  const double *patience = context;
  fprintf(stderr, "%5.1f%%\r", 100 * progress->fraction);
  return progress->seconds > *patience;
}

int main(int argc, char **argv) {
  double patience = argc > 2 ? strtod(argv[2], NULL) : 60;
  nq_options options = NQ_INIT(nq_options);
  options.n = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 16;
  options.on_progress = show_progress;
  options.context = &patience;

  nq_result result = NQ_INIT(nq_result);
  nq_error error;
  const nq_status status = nq_count(&options, &result, &error);
  if (status == NQ_CANCELLED) {
    fprintf(stderr, "gave up at %.1f%%\n", 100 * result.fraction);
    return EXIT_FAILURE;
  }
  if (status != NQ_OK) {
    fprintf(stderr, "%s\n", error.message);
    return EXIT_FAILURE;
  }
  char digits[NQ_DIGITS];
  fputs("      \r", stderr);
  puts(nq_format(result.values[0], digits));
  return EXIT_SUCCESS;
}
