#include "engine/checkerboard/row_sets/timing.h"

// The fixed lists serve all the runs of an even half, which mostly stay on one thread.
nq_status row_set_time_unit(RowSetCounter *counter, const RowSetIndex *index, uint64_t number,
                            double guessed_seconds, uint64_t seed, const Poll *poll,
                            double *seconds) {
  const RowSetUnit unit = row_set_unit_of(index, number);
  counter->profile = (Profile){0};
  counter->sampling = sampling_for(guessed_seconds / SAMPLE_SECONDS, unit.count, seed);
  dense_forget(&counter->dense);
  const nq_status status = row_set_count_unit(counter, &unit, poll, &(Yield){0});
  const double row_sets = (double)counter->sampling.join_step;
  *seconds = 0;
  for (Shade shade = BLACK; shade <= WHITE; shade++) {
    const double *phases = counter->profile.accounts[shade].seconds;
    *seconds += phases[PHASE_FIXED_LISTS] / unit.group->runs +
                row_sets * (phases[PHASE_STREAMS] + phases[PHASE_TALLIES] +
                            phases[PHASE_JOIN] * (double)counter->sampling.inner_step);
  }
  counter->sampling = WHOLE_UNIT;
  return status;
}
