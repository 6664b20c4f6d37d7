#include "run/result.h"

_Static_assert(MOST_PARTS <= NQ_MAX_PARTS, "a result has room for every part");

static bool has_formula(const Sequence *sequence) {
  return sequence->divisor != 1;
}

nq_sequence sequence_counting(Goal goal) {
  nq_sequence sequence = NQ_SEQUENCE_ALL;
  while (has_formula(sequence_of(sequence)) || sequence_of(sequence)->parts[0].goal != goal)
    sequence++;
  return sequence;
}

static char letter_of(Goal goal) {
  return goal == GOAL_HALF_TURN ? 'P' : goal == GOAL_QUARTER_TURN ? 'R' : 'Q';
}

nq_status result_finish(nq_result *result, const Counts *totals, nq_error *error) {
  const Sequence *sequence = sequence_of(result->sequence);
  result->part_count = has_formula(sequence) ? sequence->part_count : 0;
  for (int i = 0; i < result->part_count; i++) {
    const Goal goal = sequence->parts[i].goal;
    result->parts[i] =
        (nq_part){letter_of(goal), sequence_counting(goal), to_halves(totals->value[i])};
  }
  const nq_status status = sequence_finish(result->sequence, result->n, totals, result, error);
  result->complete = status == NQ_OK;
  return status;
}
