// Placeholders for what is not built yet. Each refuses, and gives way to the real function.
#include "cli/cli.h"
#define P(f)                                                                                       \
  __attribute__((weak)) ExitCode f(Arguments *a) {                                                 \
    (void)a;                                                                                       \
    return EXIT_USAGE;                                                                             \
  }
P(run_estimate)
P(run_merge)
P(run_audit) P(run_verify) P(run_list) P(run_solve) P(run_check) P(run_trace) P(run_bench)
    __attribute__((weak)) int nq_published(nq_sequence s, int n, nq_reference *r) {
  (void)s;
  (void)n;
  (void)r;
  return 0;
}
__attribute__((weak)) nq_status nq_read_board(FILE *f, nq_board *b, int *n, nq_error *e) {
  (void)f;
  (void)b;
  (void)n;
  (void)e;
  return NQ_INVALID;
}
