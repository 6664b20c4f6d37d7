// The one forecast, for the progress line, `status` and audits: the units' guessed costs, put to
// scale by the time that some of them took.
#ifndef RUN_FORECAST_H
#define RUN_FORECAST_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

// What has been seen of the work.
typedef struct {
  double seconds, cost; // spent, and the guessed cost of what they finished
  double least_scale;   // that other signs allow, such as a unit that has long been in hand
} Seen;

// Units differ severalfold from their guesses, and a thread's first ones also build its lists.
static inline bool forecast_is_rough(uint64_t units_seen, uint64_t units_left) {
  return units_seen < 16 && units_left > 0;
}

// With nothing seen, that is the guess itself.
static inline double forecast_seconds(Seen seen, double cost_left) {
  const double scale = seen.cost > 0 && seen.seconds > 0 ? seen.seconds / seen.cost : 1;
  return fmax(scale, seen.least_scale) * fmax(0, cost_left);
}

#endif
