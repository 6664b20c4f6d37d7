// What each sequence needs counted, and how its terms follow from those totals.
#ifndef RUN_SEQUENCE_H
#define RUN_SEQUENCE_H

#include "engine/engine.h"

// The term is the sum of factor times total over the parts, divided by `divisor`.
typedef struct {
  const char *name, *word, *meaning; // the name is its number in the OEIS
  int offset, largest_n;
  int quick_n; // how far `verify` goes unless told: about ten seconds of two cores, all told
  int divisor, part_count;
  struct {
    Goal goal;
    int factor;
  } parts[NQ_MAX_PARTS];
} Sequence;

static inline bool has_formula(const Sequence *sequence) {
  return sequence->divisor != 1;
}

// NULL if there is no such sequence.
const Sequence *sequence_of(nq_sequence sequence);

// How many counts a goal yields.
int goal_width(Goal goal, int n);

// The sequence whose terms are a goal's totals.
nq_sequence sequence_counting(Goal goal);

// Completes a result whose n and sequence are set, from the totals of its parts. A division with a
// remainder is NQ_MISMATCH.
nq_status result_finish(nq_result *result, const Counts *totals, nq_error *error);

// Finds the term of a sequence such as Q, P or R: the result's own, a part of its formula, or for Q
// what its row implies. False if the result does not tell it.
bool total_within(const nq_result *result, nq_sequence sequence, uint128 *total);

#endif
