// Placeholders for the commands that are not built yet.
#include "cli/cli.h"
#define P(f)                                                                                       \
  __attribute__((weak)) ExitCode f(Arguments *a) {                                                 \
    (void)a;                                                                                       \
    return EXIT_USAGE;                                                                             \
  }
P(run_estimate) P(run_merge) P(run_audit)
