// What each sequence needs counted, and how its terms follow from those totals.
#ifndef RUN_SEQUENCE_H
#define RUN_SEQUENCE_H

#include "engine/engine.h"

enum { MOST_PARTS = 3 };

// The term is the sum of factor times total over the parts, divided by `divisor`.
typedef struct {
  const char *name, *word, *meaning; // the name is its number in the OEIS
  int offset, largest_n;
  int quick_n; // how far `verify` goes unless told: about ten seconds of two cores, all told
  int divisor, part_count;
  struct {
    Goal goal;
    int factor;
  } parts[MOST_PARTS];
} Sequence;

// NULL if there is no such sequence.
const Sequence *sequence_of(nq_sequence sequence);

// How many counts a goal yields.
int goal_width(Goal goal, int n);

// Turns complete totals, part after part, into the result's values. A division with a remainder is
// NQ_MISMATCH.
nq_status sequence_finish(nq_sequence sequence, int n, const Counts *totals, nq_result *result,
                          nq_error *error);

#endif
