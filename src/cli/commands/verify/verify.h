// The parts of verify: the lines of its table, and the b-file of --against.
#ifndef CLI_COMMANDS_VERIFY_VERIFY_H
#define CLI_COMMANDS_VERIFY_VERIFY_H

#include "cli/cli.h"

typedef enum {
  VERDICT_OK,
  VERDICT_MISMATCH,
  VERDICT_DISPUTED,  // it differs from a value that is only self-published
  VERDICT_UNCHECKED, // there is nothing to compare it with, so it was not computed
  VERDICTS
} ValueVerdict;

// A computed value beside the one that it should be.
typedef struct {
  ValueVerdict verdict;
  nq_result result; // not complete unless it was computed, and passed its own checks
  nq_reference expected;
} Comparison;

// Gives the verdict on a complete result, or on the term of a `file`, and says where it differs.
ValueVerdict compare_values(const nq_result *result, const nq_reference *expected,
                            const char *file);

// The `first` line comes after the format's header.
ExitCode print_comparison(const Arguments *arguments, const Comparison *comparison, bool first);

typedef struct {
  const char *name; // for messages
  nq_terms terms;
} BFile;

// Reads the file, and takes the sequence from its header or else its name, unless the command line
// names one. A failure has been explained, with its line.
ExitCode open_bfile(Arguments *arguments, BFile *bfile);

// Looks up the term for n or, in a flattened triangle, its row. False unless all of it is there.
bool bfile_lookup(const BFile *bfile, nq_sequence sequence, int n, nq_reference *reference);

// Says what is wrong if the terms are the published ones, but all one place off. Terms that have no
// numbers may have been meant so, which is EXIT_USAGE.
ExitCode check_offset(const BFile *bfile, nq_sequence sequence);

typedef struct {
  bool has[NQ_MAX_TERMS];
} SizeSet;

// Says "WHAT: n = 4..5, 7" on standard error, unless the set is empty.
void note_sizes(const char *what, const SizeSet *sizes);

// Whether the file has any of the term or the row for n.
bool bfile_mentions(const BFile *bfile, nq_sequence sequence, int n);

void note_gaps(const BFile *bfile, nq_sequence sequence);

#endif
