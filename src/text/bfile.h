// Reads an OEIS b-file as browsers, editors and spreadsheets save one, or the OEIS's line of terms.
#ifndef TEXT_BFILE_H
#define TEXT_BFILE_H

#include "nqueens.h"

// A sequence's OEIS id, or NULL past the last sequence.
typedef const char *(*SequenceNamer)(nq_sequence sequence);

// As nq_read_terms, into zeroed terms.
nq_status read_bfile(FILE *stream, SequenceNamer name_of, nq_terms *terms, nq_error *error);

#endif
