#include "cli/commands/bench/statistics.h"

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

double value_of_rank(const double *values, int count, int rank) {
  return values[index_of_rank(values, count, rank)];
}

int middle_index(const double *values, int count) {
  return index_of_rank(values, count, (count - 1) / 2);
}

double median_of(const double *values, int count) {
  return (values[middle_index(values, count)] + value_of_rank(values, count, count / 2)) / 2;
}

double spread_of(const double *values, int count) {
  const double range = value_of_rank(values, count, count - 1) - value_of_rank(values, count, 0);
  return count < 2 ? NAN : range / median_of(values, count);
}

double imbalance_of(const double *values, int count) {
  double sum = 0;
  for (int i = 0; i < count; i++)
    sum += values[i];
  return sum > 0 ? value_of_rank(values, count, count - 1) * count / sum - 1 : NAN;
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

const char *verdict_name(SpeedVerdict verdict) {
  return (const char *const[]){"same", "unclear", "faster", "slower"}[verdict];
}

// The sum of the squared distances of the logarithms from their mean.
static double log_squares(const double *values, int count) {
  double mean = 0, squares = 0;
  for (int i = 0; i < count; i++)
    mean += log(values[i]) / count;
  for (int i = 0; i < count; i++)
    squares += pow(log(values[i]) - mean, 2);
  return squares;
}

// The 97.5% point of Student's t. From three degrees of freedom, Fisher's series is within 1%.
static double student_t(int freedom) {
  if (freedom <= 2)
    return freedom == 1 ? 12.706 : 4.303;
  return 1.96 + (2.372 + (2.823 + 2.556 / freedom) / freedom) / freedom;
}

// A two-sample t test on the logarithms, widened because a median strays further than a mean.
static double noise_of(const double *before, int before_count, const double *after,
                       int after_count) {
  const int freedom = before_count + after_count - 2;
  if (freedom < 1)
    return NAN;
  const double variance =
      (log_squares(before, before_count) + log_squares(after, after_count)) / freedom;
  const double error = sqrt(M_PI / 2 * variance * (1.0 / before_count + 1.0 / after_count));
  return expm1(student_t(freedom) * error);
}

Change change_between(const double *before, int before_count, const double *after, int after_count,
                      double tolerance) {
  const double then = median_of(before, before_count), now = median_of(after, after_count);
  Change change = {VERDICT_SAME, then, now / then - 1,
                   noise_of(before, before_count, after, after_count)};
  const double gap = fmax(now, then) / fmin(now, then) - 1; // alike for a gain and a loss
  if (gap > tolerance && gap <= change.noise)
    change.verdict = VERDICT_UNCLEAR;
  else if (gap > tolerance)
    change.verdict = now > then ? VERDICT_SLOWER : VERDICT_FASTER;
  return change;
}
