// Reads an OEIS b-file as browsers, editors and spreadsheets save one, or the OEIS's line of terms.
#ifndef TEXT_BFILE_H
#define TEXT_BFILE_H

#include "nqueens.h"

// As nq_read_terms, into zeroed terms.
nq_status read_bfile(FILE *stream, nq_terms *terms, nq_error *error);

#endif
