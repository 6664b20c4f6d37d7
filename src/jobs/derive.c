// Turns a finished result into another sequence's, and counts the parts that it lacks.
#include "jobs/jobs.h"

#include "base/error.h"
#include "run/sequence.h"

static nq_status check_derivable(const nq_result *from, nq_sequence to, nq_error *error) {
  const Sequence *target = sequence_of(to);
  if (!target)
    return fail(error, NQ_INVALID, "unknown sequence %d", (int)to);
  if (from->constrained)
    return fail(error, NQ_INVALID, "%s cannot take placed queens or blocked squares", target->name);
  if (from->n < target->offset)
    return fail(error, NQ_INVALID, "%s has no term for n = %d: it starts at n = %d", target->name,
                from->n, target->offset);
  uint128 total = 0;
  for (int i = 0; i < target->part_count; i++)
    if (total_within(from, sequence_counting(target->parts[i].goal), &total))
      return NQ_OK;
  return fail(error, NQ_INVALID, "%s does not follow from %s: count it afresh", target->name,
              nq_sequence_name(from->sequence));
}

// The parts share one time limit.
static nq_status count_part(nq_options *options, nq_sequence part, uint128 *total,
                            nq_error *error) {
  nq_result counted = {0};
  options->sequence = part;
  const nq_status status = count_with(NULL, options, &counted, error);
  *total = from_halves(counted.values[0]);
  if (options->time_limit > 0) // 0 would mean none
    options->time_limit = GREATER(options->time_limit - counted.seconds, 1e-9);
  return status;
}

nq_status derive(nq_result from, const nq_options *options, nq_result *result, nq_error *error) {
  const nq_sequence to = options->sequence;
  *result = to == from.sequence ? from : (nq_result){0};
  if (result->complete)
    return NQ_OK;
  nq_status status = check_derivable(&from, to, error);
  nq_options counting = {.n = from.n,
                         .threads = options->threads,
                         .bind = options->bind,
                         .memory = options->memory,
                         .time_limit = options->time_limit,
                         .on_progress = options->on_progress,
                         .on_warning = options->on_warning,
                         .context = options->context};
  Counts totals = {0};
  for (int i = 0; !status && i < sequence_of(to)->part_count; i++) {
    const nq_sequence part = sequence_counting(sequence_of(to)->parts[i].goal);
    if (!total_within(&from, part, &totals.value[i]))
      status = count_part(&counting, part, &totals.value[i], error);
  }
  if (status)
    return status;
  *result = from;
  result->sequence = to;
  return result_finish(result, &totals, error);
}
