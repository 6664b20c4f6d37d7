// The mean of some samples, none of them negative, and how far it can be trusted. Every step is
// correctly rounded, so the same samples in the same order give the same figures on any machine.
#ifndef BASE_MOMENTS_H
#define BASE_MOMENTS_H

#include <math.h>

typedef struct {
  double count, sum, squares, largest;
} Moments;

static inline void moments_add(Moments *moments, double sample) {
  moments->count++;
  moments->sum += sample;
  moments->squares = fma(sample, sample, moments->squares);
  moments->largest = fmax(moments->largest, sample);
}

static inline double mean_of(const Moments *moments) {
  return moments->sum / moments->count;
}

static inline double standard_error_of(const Moments *moments) {
  const double spread = fmax(0, fma(-mean_of(moments), moments->sum, moments->squares));
  return sqrt(spread / moments->count / (moments->count - 1));
}

// Two standard errors are too few where a handful of samples carry the sum, since the spread is
// then as unsure as the mean. So this allows for one more sample like the largest as well.
static inline double error_of(const Moments *moments) {
  return fma(2, standard_error_of(moments), moments->largest / moments->count);
}

// The error as a share of the mean. It is infinite if the samples show nothing.
static inline double roughness_of(const Moments *moments) {
  return moments->count > 1 && moments->sum > 0 ? error_of(moments) / mean_of(moments) : INFINITY;
}

#endif
