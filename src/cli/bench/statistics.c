#include "cli/bench/statistics.h"

#include <math.h>

// The index of the value that would be at `rank` if they were sorted. Samples are few.
static int index_of_rank(const double *values, int count, int rank) {
  for (int candidate = 1; candidate < count; candidate++) {
    int below = 0, equal = 0;
    for (int i = 0; i < count; i++) {
      below += values[i] < values[candidate];
      equal += values[i] == values[candidate];
    }
    if (below <= rank && rank < below + equal)
      return candidate;
  }
  return 0;
}

double least_of(const double *values, int count) {
  double least = values[0];
  for (int i = 1; i < count; i++)
    least = fmin(least, values[i]);
  return least;
}

double greatest_of(const double *values, int count) {
  double greatest = values[0];
  for (int i = 1; i < count; i++)
    greatest = fmax(greatest, values[i]);
  return greatest;
}

int middle_index(const double *values, int count) {
  return index_of_rank(values, count, (count - 1) / 2);
}

double median_of(const double *values, int count) {
  const double lower = values[middle_index(values, count)];
  return (lower + values[index_of_rank(values, count, count / 2)]) / 2;
}

double spread_of(const double *values, int count) {
  if (count < 2)
    return NAN;
  return (greatest_of(values, count) - least_of(values, count)) / median_of(values, count);
}

double imbalance_of(const double *values, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++)
    sum += values[i];
  return sum > 0 ? greatest_of(values, count) * count / sum - 1 : NAN;
}

// Solves speedup = T(b) / T(p) for f, where T(p) = f + (1 - f) / p. With a baseline of b = 1 thread
// that is Karp and Flatt's (1 / speedup - 1 / p) / (1 - 1 / p).
static double serial_fraction(double speedup, double p, double b) {
  const double divisor = speedup * (1 - 1 / p) - (1 - 1 / b);
  return p > b && divisor > 0 ? (1 / b - speedup / p) / divisor : NAN;
}

Scaling scaling_of(Timing team, Timing baseline) {
  const double speedup = team.work / baseline.work * baseline.seconds / team.seconds;
  return (Scaling){
      speedup, speedup * baseline.threads / team.threads,
      team.work == baseline.work ? serial_fraction(speedup, team.threads, baseline.threads) : NAN};
}
