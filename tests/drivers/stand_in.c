// The command line over a counter that the environment bends, for what a sound machine never shows.
//
//   WRONG_N=8         that size's last value comes out one too high
//   WRONG_BY_8=1      or eight too high, as if a whole class of solutions were counted twice
//   WRONG_TEAM=2      but only on a team of that size
//   FAILING_N=8       that size fails a check of the library's own
//   RECITE=1          the values come from the table at once, with no count; 7 past its end
//   SIGNAL_AT=3       SIGINT comes as that count begins
//   TIMES='4 2.5 ...' the seconds of each count in turn
#include "base/counts.h"
#include "cli/cli.h"

#include <signal.h>
#include <stdlib.h>

static bool setting_is(const char *name, int value) {
  const char *text = getenv(name);
  return text && strtol(text, NULL, 10) == value;
}

static nq_status recite(const nq_options *options, nq_result *result) {
  nq_reference published = NQ_INIT(nq_reference);
  if (!nq_published(options->sequence, options->n, &published))
    published = (nq_reference){.value_count = 1, .values = {{7, 0}}};
  const uint64_t copies = options->copies ? options->copies : 1;
  *result = (nq_result){.n = options->n,
                        .sequence = options->sequence,
                        .complete = 1,
                        .value_count = published.value_count,
                        .threads = options->threads,
                        .engine = options->engine,
                        .kernel = options->kernel,
                        .seconds = 1,
                        .unit_version = 1,
                        .all_nodes = {copies, copies}};
  for (int i = 0; i < published.value_count; i++)
    result->values[i] = to_halves(copies * from_halves(published.values[i]));
  return NQ_OK;
}

static nq_status bent_count(const nq_options *options, nq_result *result, nq_error *error) {
  static char *times;
  static int counts;
  if (setting_is("SIGNAL_AT", ++counts))
    raise(SIGINT);
  if (setting_is("FAILING_N", options->n)) {
    *result = (nq_result){0};
    snprintf(error->message, sizeof error->message, "the count failed its check");
    return NQ_MISMATCH;
  }
  nq_status status = getenv("RECITE") ? recite(options, result) : nq_count(options, result, error);
  if (result->complete && setting_is("WRONG_N", options->n) &&
      (!getenv("WRONG_TEAM") || setting_is("WRONG_TEAM", options->threads)))
    result->values[result->value_count - 1].low += getenv("WRONG_BY_8") ? 8 : 1;
  if (result->complete && options->copies <= 1 && (!getenv("RECITE") || getenv("WRONG_N")))
    status = nq_check_total(result, options, &result->checks, error);
  if (!times)
    times = getenv("TIMES");
  if (times)
    result->seconds = strtod(times, &times);
  return status;
}

int main(int argc, char **argv) {
  return cli_main(argc, argv, bent_count, nq_audit);
}
