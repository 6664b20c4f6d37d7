// The command line over a counter that the environment bends, for what a sound machine never shows.
//
//   WRONG_N=8         that size's last value comes out one too high
//   WRONG_TEAM=2      but only on a team of that size
//   FAILING_N=8       that size fails a check of the library's own
//   RECITE=1          the values come from the table at once, with no count
//   TIMES='4 2.5 ...' the seconds of each count in turn
#include "cli/cli.h"

#include <stdlib.h>

static bool setting_is(const char *name, int value) {
  const char *text = getenv(name);
  return text && strtol(text, NULL, 10) == value;
}

static nq_status recite(const nq_options *options, nq_result *result) {
  nq_reference published = NQ_INIT(nq_reference);
  if (!nq_published(options->sequence, options->n, &published))
    abort();
  *result = (nq_result){.size = sizeof *result,
                        .n = options->n,
                        .sequence = options->sequence,
                        .complete = 1,
                        .value_count = published.value_count,
                        .threads = options->threads,
                        .engine = options->engine,
                        .kernel = options->kernel,
                        .seconds = 1};
  for (int i = 0; i < published.value_count; i++)
    result->values[i] = published.values[i];
  return NQ_OK;
}

static nq_status bent_count(const nq_options *options, nq_result *result, nq_error *error) {
  static char *times;
  if (setting_is("FAILING_N", options->n)) {
    snprintf(error->message, sizeof error->message, "the count failed its check");
    return NQ_MISMATCH;
  }
  nq_status status = getenv("RECITE") ? recite(options, result) : nq_count(options, result, error);
  if (result->complete && setting_is("WRONG_N", options->n) &&
      (!getenv("WRONG_TEAM") || setting_is("WRONG_TEAM", options->threads)))
    result->values[result->value_count - 1].low++;
  if (!times)
    times = getenv("TIMES");
  if (times)
    result->seconds = strtod(times, &times);
  return status;
}

int main(int argc, char **argv) {
  return cli_main(argc, argv, bent_count);
}
