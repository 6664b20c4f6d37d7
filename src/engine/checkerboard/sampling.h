// Which of a unit's work is done. A count does all of it. To be quick on a large board, `estimate`
// and the benchmarks time only a sample, whose subtotal means nothing.
#ifndef ENGINE_CHECKERBOARD_SAMPLING_H
#define ENGINE_CHECKERBOARD_SAMPLING_H

#include "base/random.h"
#include "engine/checkerboard/units/class.h"

static const double SAMPLE_SECONDS = 0.06; // guessed, for one of `estimate`'s samples

typedef enum { STEP_HEAVY_JOIN = HEAVY, STEP_LIGHT_JOIN = LIGHT, STEP_TABLES, STEPS } Step;

// Of each kind of step it takes one in `join_step`. Of a join's anchors, or of its runs of slices,
// it takes one in `part_step`.
typedef struct {
  size_t join_step, part_step;
  size_t steps_seen[STEPS], first_part; // they start at random
} Sampling;

static const Sampling WHOLE_UNIT = {.join_step = 1, .part_step = 1};

static inline bool sampling_takes(Sampling *sampling, Step step) {
  return sampling->steps_seen[step]++ % sampling->join_step == 0;
}

// For a unit of so many joins that takes `excess` times too long. Whole joins are left out first,
// since a part of one runs on a colder cache.
static inline Sampling sampling_for(double excess, double joins, uint64_t seed) {
  Sampling sampling = {.join_step = (size_t)GREATER(1, LESSER(excess, joins))};
  sampling.part_step = (size_t)GREATER(1, excess / (double)sampling.join_step);
  sampling.first_part = random_below(&seed, sampling.part_step);
  for (Step step = 0; step < STEPS; step++)
    sampling.steps_seen[step] = random_below(&seed, sampling.join_step);
  return sampling;
}

#endif
