// Fuzzes the reader of b-files. Whatever it accepts must read the same when written out plainly.
#include "fuzz/fuzz.h"

#include <string.h>

int accepted_inputs;

static void require_round_trip(const nq_terms *terms) {
  static char text[NQ_MAX_TERMS * (NQ_DIGITS + 8)];
  char digits[NQ_DIGITS];
  int length = 0;
  for (int index = 0; index < NQ_MAX_TERMS; index++) {
    REQUIRE(!terms->unnumbered || terms->known[index] <= terms->known[index ? index - 1 : 0]);
    if (terms->known[index])
      length += sprintf(text + length, "%d %s\n", index, nq_format(terms->values[index], digits));
  }
  if (length == 0) // every index was past the last that is kept
    return;
  FILE *stream = fmemopen(text, (size_t)length, "r");
  nq_terms again = NQ_INIT(nq_terms);
  REQUIRE(stream && nq_read_terms(stream, &again, NULL) == NQ_OK);
  REQUIRE(memcmp(again.known, terms->known, sizeof again.known) == 0);
  REQUIRE(memcmp(again.values, terms->values, sizeof again.values) == 0);
  fclose(stream);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  FILE *stream = length ? fmemopen((void *)bytes, length, "r") : tmpfile();
  REQUIRE(stream);
  nq_terms terms = NQ_INIT(nq_terms);
  nq_error error = {""};
  const nq_status status = nq_read_terms(stream, &terms, &error);
  fclose(stream);
  REQUIRE(status == NQ_OK || status == NQ_INVALID);
  REQUIRE(nq_sequence_name(terms.sequence));
  accepted_inputs += status == NQ_OK;
  if (status)
    require_one_line(error.message);
  else
    require_round_trip(&terms);
  return 0;
}
