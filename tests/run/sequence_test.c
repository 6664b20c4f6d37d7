#include "run/sequence.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST = 13, IMAGES = 8 };

// Every sequence's values for one size, found by looking at each solution.
typedef struct {
  int n, columns[LARGEST];
  uint64_t values[NQ_SEQUENCE_OFF_DIAGONALS + 1][LARGEST + 1];
} Census;

// Symmetries 0 to 3 are that many quarter turns, and 4 to 7 add a reflection.
static int compare_with_image(const Census *census, int symmetry) {
  const int n = census->n;
  int image[LARGEST] = {0};
  for (int queen = 0; queen < n; queen++) {
    int row = queen, column = census->columns[queen];
    for (int turn = 0; turn < symmetry % 4; turn++) {
      const int old_row = row;
      row = column;
      column = n - 1 - old_row;
    }
    image[row] = symmetry < 4 ? column : n - 1 - column;
  }
  return memcmp(census->columns, image, (size_t)n * sizeof(int));
}

static void try_other_rules(Census *census) {
  bool wrapped = false, leapt = false, on_diagonal = false;
  for (int row = 0; row < census->n; row++) {
    on_diagonal |= census->columns[row] == row || census->columns[row] + row == census->n - 1;
    for (int above = 0; above < row; above++) {
      const int down = row - above, across = abs(census->columns[row] - census->columns[above]);
      wrapped |= down + across == census->n;
      leapt |= down * across == 2;
    }
  }
  census->values[NQ_SEQUENCE_TORUS][0] += !wrapped;
  census->values[NQ_SEQUENCE_SUPERQUEENS][0] += !leapt;
  census->values[NQ_SEQUENCE_OFF_DIAGONALS][0] += !on_diagonal;
}

static void classify(Census *census) {
  int fixing = 0;
  bool least = true;
  for (int symmetry = 0; symmetry < IMAGES; symmetry++) {
    fixing += compare_with_image(census, symmetry) == 0;
    least &= compare_with_image(census, symmetry) <= 0;
  }
  census->values[NQ_SEQUENCE_ALL][0]++;
  census->values[NQ_SEQUENCE_UNIQUE][0] += least;
  census->values[NQ_SEQUENCE_HALF_TURN][0] += compare_with_image(census, 2) == 0;
  census->values[NQ_SEQUENCE_QUARTER_TURN][0] += compare_with_image(census, 1) == 0;
  census->values[NQ_SEQUENCE_CLASSES_OF_2][0] += least && fixing >= 4; // the OEIS puts n = 1 here
  census->values[NQ_SEQUENCE_CLASSES_OF_4][0] += least && fixing == 2;
  census->values[NQ_SEQUENCE_CLASSES_OF_8][0] += least && fixing == 1;
  census->values[NQ_SEQUENCE_BY_FIRST_COLUMN][census->columns[0]]++;
}

static void search(Census *census, int row) {
  census->values[NQ_SEQUENCE_TREE_LEVELS][row]++;
  if (row == census->n) {
    classify(census);
    try_other_rules(census);
    return;
  }
  for (int column = 0; column < census->n; column++) {
    bool safe = true;
    for (int above = 0; above < row; above++) {
      const int apart = abs(census->columns[above] - column);
      safe &= apart != 0 && apart != row - above;
    }
    census->columns[row] = column;
    if (safe)
      search(census, row + 1);
  }
}

static void expect_census(const Census *census, nq_sequence sequence) {
  nq_options options = NQ_INIT(nq_options);
  nq_result result = NQ_INIT(nq_result);
  const int n = options.n = census->n;
  options.sequence = sequence;
  const bool has_zero = sequence == NQ_SEQUENCE_ALL || sequence == NQ_SEQUENCE_QUARTER_TURN ||
                        sequence == NQ_SEQUENCE_TREE_LEVELS;
  cr_assert_eq(nq_count(&options, &result, NULL), n > 0 || has_zero ? NQ_OK : NQ_INVALID);
  if (n == 0 && !has_zero)
    return;
  cr_assert_eq(result.value_count, sequence == NQ_SEQUENCE_TREE_LEVELS       ? n + 1
                                   : sequence == NQ_SEQUENCE_BY_FIRST_COLUMN ? n
                                                                             : 1);
  for (int i = 0; i < result.value_count; i++)
    cr_expect(from_halves(result.values[i]) == census->values[sequence][i], "%s(%d), value %d",
              nq_sequence_name(sequence), n, i);
}

Test(sequence, each_matches_a_classification_of_all_solutions) {
  for (int n = 0; n <= LARGEST; n++) {
    Census census = {.n = n};
    search(&census, 0);
    for (nq_sequence sequence = NQ_SEQUENCE_ALL; nq_sequence_name(sequence); sequence++)
      expect_census(&census, sequence);
  }
}

Test(sequence, a_remainder_is_a_failed_check) {
  const struct {
    Counts totals; // for n = 12
    nq_sequence sequence;
    uint64_t term;
  } cases[] = {{{{14200, 80, 8}}, NQ_SEQUENCE_UNIQUE, 1787},
               {{{8}}, NQ_SEQUENCE_CLASSES_OF_2, 4},
               {{{80, 8}}, NQ_SEQUENCE_CLASSES_OF_4, 18},
               {{{14200, 80}}, NQ_SEQUENCE_CLASSES_OF_8, 1765}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    nq_result result = {.n = 12, .sequence = cases[i].sequence};
    cr_expect_eq(result_finish(&result, &cases[i].totals, NULL), NQ_OK);
    cr_expect_eq(result.values[0].low, cases[i].term);
    for (int part = 0; part < sequence_of(cases[i].sequence)->part_count; part++) {
      Counts wrong = cases[i].totals;
      wrong.value[part]++;
      result.value_count = 0;
      cr_expect_eq(result_finish(&result, &wrong, NULL), NQ_MISMATCH);
      cr_expect(result.value_count == 0 && !result.complete);
    }
  }
}

Test(sequence, a_negative_difference_is_a_failed_check) {
  nq_result result = {.n = 12, .sequence = NQ_SEQUENCE_CLASSES_OF_8};
  cr_expect_eq(result_finish(&result, &(Counts){{8, 16}}, NULL), NQ_MISMATCH);
}
