// Where a thread's time goes, for `estimate` and the benchmarks. To be quick on a large board they
// do only a sample of each unit's work, and scale up.
#ifndef ENGINE_CHECKERBOARD_PROFILE_H
#define ENGINE_CHECKERBOARD_PROFILE_H

#include "base/clock.h"
#include "engine/checkerboard/units/class.h"

typedef enum {
  PHASE_FIXED_LISTS,
  PHASE_STREAMS,
  PHASE_ANCHORS,
  PHASE_PIECES,
  PHASE_JOIN,
  PHASE_TALLIES,
  PHASES
} Phase;

// One colour's account. A sample scales all of it up but the lists, which neighbouring units share.
typedef struct {
  double seconds[PHASES];
  double lists[2];       // fixed ones and streams, built
  double pairs, tested;  // by the dense join: all, and those that the sieve left
  double anchors, hits;  // by rings
  double streamed_bytes; // a model of what passes through the L2 cache
} Account;

static inline double account_seconds(const Account *account) {
  double seconds = 0;
  for (Phase phase = 0; phase < PHASES; phase++)
    seconds += account->seconds[phase];
  return seconds;
}

typedef enum { STEP_HEAVY_JOIN = HEAVY, STEP_LIGHT_JOIN = LIGHT, STEP_HAND_DOWN, STEPS } Step;

// Of each kind of step it takes one in `join_step`, and of a join's slices or anchors one in
// `part_step`. In a real count both are 1.
typedef struct {
  size_t join_step, part_step;
  size_t steps_seen[STEPS], first_part; // they start at random
} Sampling;

typedef struct {
  Account accounts[2];
  Sampling sampling;
  double phase_began;
} Profile;

static inline bool profile_takes(Profile *profile, Step step) {
  return profile->sampling.steps_seen[step]++ % profile->sampling.join_step == 0;
}

static inline double join_scale(const Profile *profile) {
  return (double)profile->sampling.join_step;
}

static inline double part_scale(const Profile *profile) {
  return (double)(profile->sampling.join_step * profile->sampling.part_step);
}

// Charges the time since the last charge.
static inline void profile_charge(Profile *profile, Colour colour, Phase phase, double scale) {
  const double now = clock_seconds();
  profile->accounts[colour].seconds[phase] += (now - profile->phase_began) * scale;
  profile->phase_began = now;
}

// Leaves that time out.
static inline void profile_skip(Profile *profile) {
  profile->phase_began = clock_seconds();
}

#endif
