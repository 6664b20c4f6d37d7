#include "cli/checks.h"

#include "base/invariant.h"

#include <string.h>

static void keep_verdict(const nq_verdict *verdict, void *context) {
  Checks *checks = context;
  INVARIANT(checks->count < MOST_CHECKS); // or a verdict would be lost
  if (checks->count == MOST_CHECKS)
    return;
  Check *check = &checks->items[checks->count++];
  *check = (Check){.passed = verdict->passed, .advisory = verdict->advisory};
  snprintf(check->name, sizeof check->name, "%s", verdict->name);
  snprintf(check->detail.message, sizeof check->detail.message, "%s", verdict->detail);
}

// The usual probes are brief, so no time limit or signal cuts them short.
void run_checks(const Arguments *arguments, const nq_result *result, Checks *checks) {
  const nq_options brief = {.size = sizeof brief, .threads = arguments->options.threads};
  checks->count = 0;
  checks->status = NQ_OK;
  if (result->complete)
    checks->status = nq_check_total_to(result, arguments->precision,
                                       arguments->precision > 0 ? &arguments->options : &brief,
                                       keep_verdict, checks, &checks->error);
  status_line(NULL);
}

ExitCode note_checks(const Checks *checks, bool wanted) {
  char passed[MOST_CHECKS * (SHORT_TEXT + 2)] = "";
  for (const Check *check = checks->items; check < checks->items + checks->count; check++) {
    const size_t used = strlen(passed);
    if (check->passed)
      snprintf(passed + used, sizeof passed - used, "%s%.*s", used ? ", " : "", SHORT_TEXT,
               check->name);
    else if (check->advisory)
      note("warning: %s. One of the two is wrong", check->detail.message);
    else
      note("WRONG COUNT: %s", check->detail.message);
    wanted |= strcmp(check->name, "estimate") == 0;
  }
  if (checks->status == NQ_MISMATCH)
    return complain(EXIT_NO, "suspect the hardware, the build or the files: run nqueens verify, "
                             "and audit any checkpoint");
  if (wanted && *passed)
    note("checks passed: %s", passed);
  if (checks->status == NQ_INCOMPLETE || checks->status == NQ_CANCELLED)
    return complain(EXIT_INCOMPLETE, "the probes stopped short of that precision: %s",
                    checks->error.message);
  return report_status(checks->status, &checks->error);
}

json_t *with_checks(json_t *object, const nq_result *result, const Checks *checks) {
  if (!result->complete)
    return object;
  json_t *list = json_array();
  for (const Check *check = checks->items; check < checks->items + checks->count; check++) {
    json_t *item = json_pack("{ss sb ss}", "name", check->name, "passed", check->passed, "detail",
                             check->detail.message);
    list = appended(list,
                    check->advisory ? extended(item, json_pack("{sb}", "advisory", true)) : item);
  }
  return extended(object, json_pack("{so}", "checks", list));
}
