#include "cli/commands/verify/verify.h"

#include "cli/result.h"
#include "cli/values.h"

#include <string.h>

// The OEIS calls its files b002562.txt and the like. False if the name has a number that is not
// among our sequences.
static bool take_file_name(const char *path, nq_terms *terms) {
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
  if (terms->named || !strchr("Aab", *name) || !*name || strspn(name + 1, "0123456789") != 6)
    return true;
  for (nq_sequence sequence = 0; !terms->named && nq_sequence_name(sequence); sequence++) {
    terms->named = strncmp(name + 1, nq_sequence_name(sequence) + 1, 6) == 0;
    terms->sequence = sequence;
  }
  return terms->named;
}

ExitCode open_bfile(Arguments *arguments, BFile *bfile) {
  FILE *stream = NULL;
  const ExitCode code = open_input(arguments->against, &stream);
  if (code)
    return code;
  *bfile = (BFile){input_name(arguments->against), NQ_INIT(nq_terms)};
  nq_error error;
  const nq_status status = nq_read_terms(stream, &bfile->terms, &error);
  close_input(stream);
  if (!status && !take_file_name(arguments->against, &bfile->terms) && !arguments->sequence_given)
    return complain(EXIT_USAGE, "%s is named after a sequence that nqueens lacks: give --sequence",
                    bfile->name);
  if (bfile->terms.named && !arguments->sequence_given)
    arguments->options.sequence = bfile->terms.sequence;
  else if (bfile->terms.named && arguments->options.sequence != bfile->terms.sequence)
    note("%s names %s, but is taken for %s", bfile->name, nq_sequence_name(bfile->terms.sequence),
         nq_sequence_name(arguments->options.sequence));
  return report_reading(arguments->against, status, &error);
}

// The file's value for this index of the sequence, or NULL.
static const nq_uint128 *term_at(const BFile *bfile, nq_sequence sequence, int index) {
  index -= bfile->terms.unnumbered ? nq_sequence_offset(sequence) : 0;
  return index >= 0 && index < NQ_MAX_TERMS && bfile->terms.known[index]
             ? &bfile->terms.values[index]
             : NULL;
}

bool bfile_lookup(const BFile *bfile, nq_sequence sequence, int n, nq_reference *reference) {
  const int first = first_bfile_index(sequence, n);
  reference->value_count = first_bfile_index(sequence, n + 1) - first;
  reference->source = bfile->name;
  for (int i = 0; i < reference->value_count; i++) {
    const nq_uint128 *term = term_at(bfile, sequence, first + i);
    if (!term || i == NQ_MAX_VALUES)
      return false;
    reference->values[i] = *term;
  }
  return true;
}

bool bfile_mentions(const BFile *bfile, nq_sequence sequence, int n) {
  if (n < nq_sequence_offset(sequence))
    return term_at(bfile, sequence, n);
  for (int index = first_bfile_index(sequence, n); index < first_bfile_index(sequence, n + 1);
       index++)
    if (term_at(bfile, sequence, index))
      return true;
  return false;
}

// Whether each term is the one that is published `shift` places later. A few could be so by chance.
static bool fits_table(const BFile *bfile, nq_sequence sequence, int shift) {
  int alike = 0;
  nq_reference row = NQ_INIT(nq_reference);
  for (int n = nq_sequence_offset(sequence); nq_published(sequence, n, &row); n++) {
    for (int i = 0; i < row.value_count; i++) {
      const nq_uint128 *term = term_at(bfile, sequence, first_bfile_index(sequence, n) + i - shift);
      if (term && memcmp(term, &row.values[i], sizeof *term) != 0)
        return false;
      alike += term != NULL;
    }
  }
  return alike >= 3;
}

ExitCode check_offset(const BFile *bfile, nq_sequence sequence) {
  const int shift = fits_table(bfile, sequence, 0)    ? 0
                    : fits_table(bfile, sequence, 1)  ? 1
                    : fits_table(bfile, sequence, -1) ? -1
                                                      : 0;
  const int offset = nq_sequence_offset(sequence);
  if (shift && bfile->terms.unnumbered)
    return complain(EXIT_USAGE,
                    "%s seems to have the offset %d, but %s has the offset %d: begin with that "
                    "term, or give each term's index",
                    bfile->name, offset + shift, nq_sequence_name(sequence), offset);
  if (shift)
    note("the offset of %s is off by one: its terms are the published ones if each index is %s",
         bfile->name, shift > 0 ? "one more" : "one less");
  return EXIT_DONE;
}

void note_sizes(const char *what, const SizeSet *sizes) {
  char text[NQ_MAX_TERMS * sizeof "560, "] = "";
  for (int n = 0; n < NQ_MAX_TERMS; n++) {
    const bool goes_on = n > 0 && sizes->has[n - 1];
    if (sizes->has[n] && !(goes_on && n + 1 < NQ_MAX_TERMS && sizes->has[n + 1]))
      add_text(text, sizeof text, "%s%d", goes_on ? ".." : *text ? ", " : "", n);
  }
  if (*text)
    note("%s: n = %s", what, text);
}

void note_gaps(const BFile *bfile, nq_sequence sequence) {
  SizeSet gaps = {0};
  for (int n = 0, last = -1; n < NQ_MAX_TERMS; n++) {
    if (!bfile_mentions(bfile, sequence, n))
      continue;
    while (last >= 0 && ++last < n)
      gaps.has[last] = true;
    last = n;
  }
  note_sizes("missing from the file", &gaps);
}
