// The b-file of verify --against.
#ifndef CLI_COMMANDS_VERIFY_BFILE_H
#define CLI_COMMANDS_VERIFY_BFILE_H

#include "cli/cli.h"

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
