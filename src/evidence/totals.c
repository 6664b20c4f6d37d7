#include "evidence/totals.h"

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
