// A clock for intervals.
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <time.h>

static inline double clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// Sleeps for less than a second. A signal may end it early.
static inline void nap(double seconds) {
  struct timespec span = {0, (long)(seconds * 1e9)};
  nanosleep(&span, NULL);
}

#endif
