// The checks of a finished total, as count and merge tell of them.
#ifndef CLI_CHECKS_H
#define CLI_CHECKS_H

#include "cli/output.h"

enum { MOST_CHECKS = 16 };

typedef struct {
  char name[SHORT_TEXT];
  nq_error detail;
  bool passed, advisory;
} Check;

typedef struct {
  Check items[MOST_CHECKS];
  int count;
  nq_status status;
  nq_error error;
} Checks;

// An incomplete result has none.
void run_checks(const Arguments *arguments, const nq_result *result, Checks *checks);

// Says loudly which failed, and gives EXIT_NO if any did. Those that passed are named if `wanted`,
// and for a total so large that no quick count could confirm it.
ExitCode note_checks(const Checks *checks, bool wanted);

// Adds `checks` to the JSON of a complete result, which it takes over.
json_t *with_checks(json_t *object, const nq_result *result, const Checks *checks);

#endif
