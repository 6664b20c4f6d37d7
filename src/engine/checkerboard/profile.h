// Where a thread's time goes, for `estimate` and the benchmarks. It only observes.
#ifndef ENGINE_CHECKERBOARD_PROFILE_H
#define ENGINE_CHECKERBOARD_PROFILE_H

#include "base/clock.h"
#include "engine/checkerboard/units/class.h"

typedef enum {
  PHASE_SETUP,
  PHASE_FIXED_LISTS,
  PHASE_STREAMS,
  PHASE_ANCHORS,
  PHASE_PIECES,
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

#endif
