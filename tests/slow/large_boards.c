// What only large boards reach: lists of millions, up to twelve queens on a half, and tiles.
//
//   large_boards [N...]
//
// For each size it holds a cheap unit of each class against its plain recount, on every kernel that
// this CPU has, and the longest lists against the memory bound.
#include "support/kernel_checks.h"

#include <stdlib.h>

static bool check_board(const char *size) {
  nq_uint128 parsed;
  if (!confirm(nq_parse(size, &parsed) == NQ_OK && !parsed.high && parsed.low >= 4 &&
                   parsed.low <= NQ_MAX_N,
               "bad size '%s': give 4 to %d", size, NQ_MAX_N))
    return false;
  const int n = (int)parsed.low;
  const Split split = split_board(&checkerboard_engine, n);
  const bool agreed = sampled_units_agree(&split, NQ_KERNEL_AUTO, (Sample){1, 4, BY_RECOUNT});
  free(split.state);
  return agreed;
}

int main(int argc, char **argv) {
  static const char *const usual[] = {"24", "25", "28"};
  setvbuf(stdout, NULL, _IOLBF, 0);
  bool passed = true;
  for (int i = 0; i < (argc > 1 ? argc - 1 : 3); i++)
    passed &= check_board(argc > 1 ? argv[i + 1] : usual[i]);
  puts(passed ? "passed" : "FAILED");
  return !passed;
}
