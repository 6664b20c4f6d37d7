// The arithmetic of a scaling study. A figure that has no meaning is NAN.
#ifndef CLI_COMMANDS_BENCH_STATISTICS_H
#define CLI_COMMANDS_BENCH_STATISTICS_H

// Each of these takes one value or more.
double value_of_rank(const double *values, int count, int rank); // from 0 for the least
double median_of(const double *values, int count);

// The index of the median or, of an even count, of the lower of the middle two.
int middle_index(const double *values, int count);

// (greatest - least) / median. One sample has none.
double spread_of(const double *values, int count);

// greatest / mean - 1: how much longer the busiest thread worked than the average one.
double imbalance_of(const double *values, int count);

typedef struct {
  int threads;
  double work, seconds;
} Timing;

typedef struct {
  double speedup;    // the ratio of the rates of work
  double efficiency; // the speedup over the ratio of the threads
  double karp_flatt; // the serial fraction that Amdahl's law needs to explain the two timings
} Scaling;

Scaling scaling_of(Timing team, Timing baseline);

typedef enum {
  VERDICT_SAME,    // within the tolerance
  VERDICT_UNCLEAR, // past the tolerance, but within the noise
  VERDICT_FASTER,
  VERDICT_SLOWER
} SpeedVerdict;

const char *verdict_name(SpeedVerdict verdict);

typedef struct {
  SpeedVerdict verdict;
  double seconds_before; // the median
  double ratio;          // of the medians, less one: above 0 is slower
  double noise;          // the ratio that chance alone passes about one time in forty
} Change;

// Compares two sets of times, which are above 0. The noise takes three samples in all.
Change change_between(const double *before, int before_count, const double *after, int after_count,
                      double tolerance);

#endif
