// Reads an OEIS b-file, a line of "index value" a term, as browsers, editors and spreadsheets save
// one.
#ifndef CLI_BFILE_H
#define CLI_BFILE_H

#include "cli/cli.h"

// The longest flattened triangle that can be counted. Later terms are passed over.
enum { BFILE_TERMS = NQ_MAX_VALUES * (NQ_MAX_VALUES + 1) / 2 };

typedef struct {
  const char *name; // for messages
  bool has[BFILE_TERMS];
  nq_uint128 terms[BFILE_TERMS];
} BFile;

// "-" is standard input. A failure has been explained, with its line.
ExitCode read_bfile(const char *path, BFile *bfile);

// Looks up the term for n or, in a flattened triangle, its row. False unless all of it is there.
bool bfile_lookup(const BFile *bfile, nq_sequence sequence, int n, nq_reference *reference);

#endif
