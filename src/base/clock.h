// Clocks for intervals.
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <time.h>

static inline double seconds_by(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline double clock_seconds(void) {
  return seconds_by(CLOCK_MONOTONIC);
}

// That the calling thread has run for.
static inline double cpu_seconds(void) {
  return seconds_by(CLOCK_THREAD_CPUTIME_ID);
}

// Sleeps for less than a second. A signal may end it early.
static inline void nap(double seconds) {
  struct timespec span = {0, (long)(seconds * 1e9)};
  nanosleep(&span, NULL);
}

#endif
