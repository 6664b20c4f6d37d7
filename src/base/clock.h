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

// Brief work is best timed on the CPU's clock, where one wait for the CPU cannot swamp it, and then
// stretched by the waits of some longer span.
typedef struct {
  double wall, cpu;
} Instant;

static inline Instant instant_now(void) {
  return (Instant){clock_seconds(), cpu_seconds()};
}

static inline double stretch_since(Instant began) {
  const double cpu = cpu_seconds() - began.cpu;
  return cpu > 0 ? (clock_seconds() - began.wall) / cpu : 1;
}

// Sleeps for less than a second. A signal may end it early.
static inline void nap(double seconds) {
  struct timespec span = {0, (long)(seconds * 1e9)};
  nanosleep(&span, NULL);
}

#endif
