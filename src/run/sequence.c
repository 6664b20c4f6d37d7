// No solution past n = 1 is its own reflection, so a class has 8 solutions, or 4 if a half turn
// fixes them, or 2 if a quarter turn does. The formulas follow from that.
#include "run/sequence.h"

#include "base/bits.h"
#include "base/error.h"

// clang-format off
static const Sequence sequences[] = {
  [NQ_SEQUENCE_ALL] = {"A000170", "all", "All solutions",
    0, NQ_MAX_N, 19, 1, 1, {{GOAL_SOLUTIONS, 1}}},
  [NQ_SEQUENCE_UNIQUE] = {"A002562", "unique", "Classes under rotation and reflection",
    1, NQ_MAX_N, 19, 8, 3, {{GOAL_SOLUTIONS, 1}, {GOAL_HALF_TURN, 1}, {GOAL_QUARTER_TURN, 2}}},
  [NQ_SEQUENCE_HALF_TURN] = {"A032522", "half-turn", "Solutions fixed by a half turn",
    1, NQ_MAX_N, 25, 1, 1, {{GOAL_HALF_TURN, 1}}},
  [NQ_SEQUENCE_QUARTER_TURN] = {"A033148", "quarter-turn", "Solutions fixed by a quarter turn",
    0, WIDEST_BOARD, 45, 1, 1, {{GOAL_QUARTER_TURN, 1}}},
  [NQ_SEQUENCE_CLASSES_OF_2] = {"A260318", "classes-of-2", "Classes of two solutions",
    1, WIDEST_BOARD, 32, 2, 1, {{GOAL_QUARTER_TURN, 1}}},
  [NQ_SEQUENCE_CLASSES_OF_4] = {"A260319", "classes-of-4", "Classes of four solutions",
    1, NQ_MAX_N, 24, 4, 2, {{GOAL_HALF_TURN, 1}, {GOAL_QUARTER_TURN, -1}}},
  [NQ_SEQUENCE_CLASSES_OF_8] = {"A260320", "classes-of-8", "Classes of eight solutions",
    1, NQ_MAX_N, 18, 8, 2, {{GOAL_SOLUTIONS, 1}, {GOAL_HALF_TURN, -1}}},
  [NQ_SEQUENCE_BY_FIRST_COLUMN] = {"A059963", "first-column", "Solutions by the first row's column",
    1, NQ_MAX_N, 12, 1, 1, {{GOAL_BY_FIRST_COLUMN, 1}}},
  [NQ_SEQUENCE_TREE_LEVELS] = {"A319284", "tree-levels", "Nodes on each level of the search",
    0, NQ_MAX_N, 12, 1, 1, {{GOAL_TREE_LEVELS, 1}}},
  [NQ_SEQUENCE_TORUS] = {"A051906", "torus", "Solutions where the diagonals wrap round",
    1, NQ_MAX_N, 22, 1, 1, {{GOAL_TORUS, 1}}},
  [NQ_SEQUENCE_SUPERQUEENS] = {"A051223", "superqueens", "Queens that also move as knights",
    1, NQ_MAX_N, 16, 1, 1, {{GOAL_SUPERQUEENS, 1}}},
  [NQ_SEQUENCE_OFF_DIAGONALS] = {"A225740", "off-diagonals", "Solutions off both main diagonals",
    1, NQ_MAX_N, 17, 1, 1, {{GOAL_OFF_DIAGONALS, 1}}},
};
// clang-format on

const Sequence *sequence_of(nq_sequence sequence) {
  return (size_t)sequence < COUNT_OF(sequences) ? &sequences[sequence] : NULL;
}

const char *nq_sequence_name(nq_sequence sequence) {
  const Sequence *found = sequence_of(sequence);
  return found ? found->name : NULL;
}

int goal_width(Goal goal, int n) {
  return goal == GOAL_BY_FIRST_COLUMN ? n : goal == GOAL_TREE_LEVELS ? n + 1 : 1;
}

nq_sequence sequence_counting(Goal goal) {
  nq_sequence sequence = NQ_SEQUENCE_ALL;
  while (has_formula(&sequences[sequence]) || sequences[sequence].parts[0].goal != goal)
    sequence++;
  return sequence;
}

static char letter_of(Goal goal) {
  return goal == GOAL_HALF_TURN ? 'P' : goal == GOAL_QUARTER_TURN ? 'R' : 'Q';
}

static nq_status apply_formula(nq_result *result, const Counts *totals, nq_error *error) {
  const Sequence *formula = &sequences[result->sequence];
  uint128 plus = 0, minus = 0;
  result->part_count = formula->part_count;
  for (int i = 0; i < formula->part_count; i++) {
    const Goal goal = formula->parts[i].goal;
    const int factor = formula->parts[i].factor;
    result->parts[i] =
        (nq_part){letter_of(goal), sequence_counting(goal), to_halves(totals->value[i])};
    *(factor > 0 ? &plus : &minus) += totals->value[i] * (unsigned)(factor > 0 ? factor : -factor);
  }
  // The lone queen is her own reflection too, which halves the divisor.
  const unsigned divisor = (unsigned)formula->divisor / (result->n == 1 ? 2 : 1);
  if (minus > plus || (plus - minus) % divisor != 0)
    return fail(error, NQ_MISMATCH,
                "%s(%d) failed its check: the totals do not divide into classes, so one is wrong",
                formula->name, result->n);
  result->value_count = 1;
  result->values[0] = to_halves((plus - minus) / divisor);
  result->complete = true;
  return NQ_OK;
}

nq_status result_finish(nq_result *result, const Counts *totals, nq_error *error) {
  const Sequence *sequence = &sequences[result->sequence];
  result->complete = !has_formula(sequence);
  if (has_formula(sequence))
    return apply_formula(result, totals, error);
  result->part_count = 0;
  result->value_count = goal_width(sequence->parts[0].goal, result->n);
  for (int i = 0; i < result->value_count; i++)
    result->values[i] = to_halves(totals->value[i]);
  return NQ_OK;
}

bool total_within(const nq_result *result, nq_sequence sequence, uint128 *total) {
  *total = 0;
  for (int i = 0; i < result->part_count; i++)
    if (result->parts[i].sequence == sequence) {
      *total = from_halves(result->parts[i].total);
      return true;
    }
  const bool wants_all = sequence == NQ_SEQUENCE_ALL;
  if (wants_all && result->sequence == NQ_SEQUENCE_BY_FIRST_COLUMN) {
    for (int i = 0; i < result->value_count; i++)
      *total += from_halves(result->values[i]);
    return true;
  }
  *total = from_halves(result->values[result->value_count - 1]);
  return result->sequence == sequence || (wants_all && result->sequence == NQ_SEQUENCE_TREE_LEVELS);
}
