// Most of the table lies beyond any test's reach, so it is held against itself.
#include "support/known.h"

#include "base/counts.h"

#include <criterion/criterion.h>
#include <stdbool.h>
#include <string.h>

static bool has(nq_sequence sequence, int n) {
  nq_reference reference = NQ_INIT(nq_reference);
  return nq_published(sequence, n, &reference);
}

static nq_reference row(nq_sequence sequence, int n) {
  nq_reference reference = NQ_INIT(nq_reference);
  cr_assert(nq_published(sequence, n, &reference), "%s(%d)", nq_sequence_name(sequence), n);
  return reference;
}

static uint128 term(nq_sequence sequence, int n) {
  return from_halves(row(sequence, n).values[0]);
}

Test(published, each_sequence_runs_from_its_offset_to_its_last_term) {
  const int last[] = {29, 27, 32, 63, 63, 26, 26, 12, 12, 32, 26, 23};
  for (nq_sequence sequence = NQ_SEQUENCE_ALL; nq_sequence_name(sequence); sequence++) {
    const int offset = nq_sequence_offset(sequence);
    for (int n = -1; n <= 65; n++)
      cr_expect_eq(has(sequence, n), n >= offset && n <= last[sequence], "%d, %d", sequence, n);
    cr_expect_not_null(strstr(row(sequence, offset).source, nq_sequence_name(sequence)));
  }
  for (int n = 0; n < (int)(sizeof KNOWN_TOTALS / sizeof *KNOWN_TOTALS); n++)
    cr_expect(term(NQ_SEQUENCE_ALL, n) == KNOWN_TOTALS[n]);
}

Test(published, the_sequences_agree_with_each_other) {
  for (int n = 2; n <= 63; n++) {
    const uint128 quarter = term(NQ_SEQUENCE_QUARTER_TURN, n);
    cr_expect(2 * term(NQ_SEQUENCE_CLASSES_OF_2, n) == quarter, "n = %d", n);
    cr_expect(quarter % (1U << n / 4) == 0, "n = %d", n);
  }
  for (int n = 2; n <= NQ_MAX_N; n++) {
    const uint128 half = term(NQ_SEQUENCE_HALF_TURN, n);
    const uint128 quarter = term(NQ_SEQUENCE_QUARTER_TURN, n);
    if (!has(NQ_SEQUENCE_ALL, n))
      continue;
    const uint128 all = term(NQ_SEQUENCE_ALL, n);
    cr_expect((all - half) % 8 == 0, "n = %d", n);
    if (has(NQ_SEQUENCE_UNIQUE, n))
      cr_expect(8 * term(NQ_SEQUENCE_UNIQUE, n) == all + half + 2 * quarter, "n = %d", n);
    if (has(NQ_SEQUENCE_CLASSES_OF_8, n)) {
      cr_expect(4 * term(NQ_SEQUENCE_CLASSES_OF_4, n) == half - quarter, "n = %d", n);
      cr_expect(8 * term(NQ_SEQUENCE_CLASSES_OF_8, n) == all - half, "n = %d", n);
    }
  }
}

Test(published, only_the_last_two_totals_are_self_published) {
  char digits[NQ_DIGITS];
  for (int n = 0; n <= 29; n++)
    cr_expect_eq(row(NQ_SEQUENCE_ALL, n).self_published, n >= 28);
  cr_expect_str_eq(nq_format(row(NQ_SEQUENCE_ALL, 29).values[0], digits), "28898919943828158328");
}

Test(published, bad_arguments_find_nothing) {
  cr_expect_not(nq_published(NQ_SEQUENCE_ALL, 8, NULL));
  cr_expect_not(has((nq_sequence)99, 8));
  cr_expect_not(has((nq_sequence)-1, 8));
}
