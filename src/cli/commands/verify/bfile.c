#include "cli/commands/verify/bfile.h"

#include "cli/output.h"
#include "cli/result.h"
#include "cli/values.h"

ExitCode open_bfile(Arguments *arguments, BFile *bfile) {
  FILE *stream = NULL;
  const ExitCode code = open_input(arguments->against, &stream);
  if (code)
    return code;
  *bfile = (BFile){input_name(arguments->against), NQ_INIT(nq_terms)};
  nq_error error;
  const nq_status status = nq_read_terms(stream, &bfile->terms, &error);
  close_input(stream);
  if (bfile->terms.named && !arguments->sequence_given)
    arguments->options.sequence = bfile->terms.sequence;
  else if (bfile->terms.named && arguments->options.sequence != bfile->terms.sequence)
    note("%s names %s, but is taken for %s", bfile->name, nq_sequence_name(bfile->terms.sequence),
         nq_sequence_name(arguments->options.sequence));
  return report_reading(arguments->against, status, &error);
}

bool bfile_lookup(const BFile *bfile, nq_sequence sequence, int n, nq_reference *reference) {
  const int index = first_bfile_index(sequence, n);
  const int first = index - (bfile->terms.unnumbered ? nq_sequence_offset(sequence) : 0);
  reference->value_count = first_bfile_index(sequence, n + 1) - index;
  reference->source = bfile->name;
  for (int i = 0; i < reference->value_count; i++) {
    if (!bfile->terms.known[first + i])
      return false;
    reference->values[i] = bfile->terms.values[first + i];
  }
  return true;
}
