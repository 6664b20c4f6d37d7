// The b-file of verify --against.
#ifndef CLI_COMMANDS_VERIFY_BFILE_H
#define CLI_COMMANDS_VERIFY_BFILE_H

#include "cli/cli.h"

typedef struct {
  const char *name; // for messages
  nq_terms terms;
} BFile;

// Reads the file, and takes the sequence from its header unless the command line names one. A
// failure has been explained, with its line.
ExitCode open_bfile(Arguments *arguments, BFile *bfile);

// Looks up the term for n or, in a flattened triangle, its row. False unless all of it is there.
bool bfile_lookup(const BFile *bfile, nq_sequence sequence, int n, nq_reference *reference);

#endif
