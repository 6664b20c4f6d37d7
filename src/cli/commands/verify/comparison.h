// One line of verify's table: a computed value beside the one that it should be.
#ifndef CLI_COMMANDS_VERIFY_COMPARISON_H
#define CLI_COMMANDS_VERIFY_COMPARISON_H

#include "cli/cli.h"

typedef enum {
  VERDICT_OK,
  VERDICT_MISMATCH,
  VERDICT_DISPUTED,  // it differs from a value that is only self-published
  VERDICT_UNCHECKED, // there is nothing to compare it with, so it was not computed
  VERDICTS
} ValueVerdict;

typedef struct {
  ValueVerdict verdict;
  nq_result result; // not complete unless it was computed, and passed its own checks
  nq_reference expected;
} Comparison;

// Gives the verdict on a complete result, and says on standard error where it differs.
ValueVerdict compare_values(const nq_result *result, const nq_reference *expected);

// The same for a file's term that is too large to compute.
ValueVerdict compare_with_table(const nq_result *term, const nq_reference *published,
                                const char *file);

// The `first` line comes after the format's header.
ExitCode print_comparison(const Arguments *arguments, const Comparison *comparison, bool first);

#endif
