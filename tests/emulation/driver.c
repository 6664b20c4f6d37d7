// Runs the kernel checks on one instruction set, without asking whether the CPU has it.
//
//   driver SET
//
// It is a plain program because Criterion's workers would escape qemu.
#include "base/bits.h"
#include "simd/choice.h"
#include "support/kernel_checks.h"
#include "support/sequence_checks.h"
#include "witness.h"

#include <inttypes.h>
#include <string.h>

static const char *tested_set;
static uint64_t calls[PATHS], calls_to_other_sets;

void witness(const char *set, Path path) {
  if (strcmp(set, tested_set) == 0)
    calls[path]++;
  else
    calls_to_other_sets++;
}

static bool every_path_ran(void) {
  static const char *const names[PATHS] = {"bitmask search", "dense tally", "sparse tally",
                                           "sparse probe", "tally arithmetic"};
  bool ran = true;
  for (Path path = 0; path < PATHS; path++) {
    printf("%s: %" PRIu64 " calls of the %s\n", tested_set, calls[path], names[path]);
    ran &= confirm(calls[path] > 0, "the %s never ran on %s", names[path], tested_set);
  }
  return ran;
}

static bool check_set(nq_kernel kernel) {
  // The larger boards bring the loops for more queens, and more than one band of the stream.
  static const Sample samples[] = {
      {17, 4, 0, BY_RECOUNT, false},       {18, 3, 0, BY_RECOUNT, false},
      {19, 2, 0, BY_SCALAR_KERNEL, false}, {20, 2, 0, BY_SCALAR_KERNEL, false},
      {21, 1, 0, BY_SCALAR_KERNEL, false}, {22, 1, 0, BY_SCALAR_KERNEL, false},
      {24, 1, 8, BY_SCALAR_KERNEL, false},
  };
  bool passed = totals_are_published(&bitmask_engine, kernel, 13);
  passed &= totals_are_published(&checkerboard_engine, kernel, 16);
  passed &= sparse_tallies_agree(kernel);
  passed &= tallies_saturate(kernel);
  passed &= confirm(!calls_to_other_sets, "another set ran in place of %s", tested_set);
  passed &= deep_prefixes_agree(kernel, 4);
  passed &= superqueens_agree(kernel);
  passed &= torus_agrees(kernel);
  passed &= quarter_turns_agree(kernel);
  for (size_t i = 0; i < COUNT_OF(samples); i++)
    passed &= sampled_units_agree(kernel, samples[i]);
  return every_path_ran() && passed;
}

int main(int argc, char **argv) {
  nq_kernel kernel = NQ_KERNEL_SCALAR, chosen = NQ_KERNEL_AUTO;
  while (argc == 2 && nq_kernel_name(kernel) && strcmp(nq_kernel_name(kernel), argv[1]) != 0)
    kernel++;
  if (argc != 2 || !nq_kernel_name(kernel)) {
    fprintf(stderr, "usage: driver SET, as in 'driver neon'\n");
    return 2;
  }
  tested_set = argv[1];
  bool passed = check_set(kernel);
  if (kernel == NQ_KERNEL_NEON) // qemu has this set, so the choice can be tested too
    passed &= confirm(choose_kernel(NQ_KERNEL_AUTO, &chosen, NULL) == NQ_OK && chosen == kernel,
                      "auto does not choose neon");
  printf("%s: %s\n", tested_set, passed ? "passed" : "FAILED");
  return !passed;
}
