// Where a thread's time goes, for `estimate` and the benchmarks.
#ifndef ENGINE_CHECKERBOARD_PROFILE_H
#define ENGINE_CHECKERBOARD_PROFILE_H

#include "base/clock.h"
#include "base/random.h"
#include "engine/checkerboard/units/class.h"

typedef enum {
  PHASE_SETUP,
  PHASE_FIXED_LISTS,
  PHASE_STREAMS,
  PHASE_ANCHORS,
  PHASE_FRAGMENTS,
  PHASE_JOIN,
  PHASE_TALLIES,
  PHASES
} Phase;

// One colour's account.
typedef struct {
  double seconds[PHASES];
  double lists[2];      // fixed ones and streams, built
  double pairs, tested; // by the dense join: all, and those that the sieve left
  double anchors, hits; // by rings
} Account;

static inline double account_seconds(const Account *account) {
  double seconds = 0;
  for (Phase phase = 0; phase < PHASES; phase++)
    seconds += account->seconds[phase];
  return seconds;
}

typedef struct {
  Account accounts[2];
  uint32_t greatest_entry; // of any tally
  double phase_began;
} Profile;

// Charges the time since the last charge.
static inline void profile_charge(Profile *profile, Colour colour, Phase phase) {
  const double now = clock_seconds();
  profile->accounts[colour].seconds[phase] += now - profile->phase_began;
  profile->phase_began = now;
}

// Leaves that time out.
static inline void profile_skip(Profile *profile) {
  profile->phase_began = clock_seconds();
}

// A count does all of a unit's work. To be quick on a large board, `estimate` and the benchmarks
// time only a sample, whose subtotal means nothing.
static const double SAMPLE_SECONDS = 0.06; // guessed, for the shortest sample

typedef enum { STEP_HEAVY_JOIN = HEAVY, STEP_LIGHT_JOIN = LIGHT, STEP_TABLES, STEPS } Step;

// Of each kind of step it takes one in `join_step`. Of a join's anchors, or of its runs of slices,
// it takes one in `inner_step`.
typedef struct {
  size_t join_step, inner_step;
  size_t steps_seen[STEPS], first_inner; // they start at random
} Sampling;

static const Sampling WHOLE_UNIT = {.join_step = 1, .inner_step = 1};

static inline bool sampling_takes(Sampling *sampling, Step step) {
  return sampling->steps_seen[step]++ % sampling->join_step == 0;
}

// For a unit of so many joins that takes `excess` times too long. Whole joins are left out first,
// since one that is cut short runs on a colder cache.
static inline Sampling sampling_for(double excess, double joins, uint64_t seed) {
  Sampling sampling = {.join_step = (size_t)GREATER(1, LESSER(excess, joins))};
  sampling.inner_step = (size_t)GREATER(1, excess / (double)sampling.join_step);
  sampling.first_inner = random_below(&seed, sampling.inner_step);
  for (Step step = 0; step < STEPS; step++)
    sampling.steps_seen[step] = random_below(&seed, sampling.join_step);
  return sampling;
}

#endif
