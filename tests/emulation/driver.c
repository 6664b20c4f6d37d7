// Runs the kernel checks on one instruction set, without asking whether the CPU has it.
//
//   driver SET
//
// It is a plain program because Criterion's workers would escape qemu.
#include "simd/choice.h"
#include "support/kernel_checks.h"
#include "support/ring_checks.h"
#include "support/sequence_checks.h"
#include "witness.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *tested_set;
static uint64_t calls[PATHS], calls_to_other_sets;

void witness(const char *set, KernelPath path) {
  if (strcmp(set, tested_set) == 0)
    calls[path]++;
  else
    calls_to_other_sets++;
}

static bool every_path_ran(void) {
  static const char *const names[PATHS] = {"bitmask", "dense",     "products",
                                           "sums",    "fragments", "matches"};
  bool ran = true;
  for (KernelPath path = 0; path < PATHS; path++) {
    printf("%s: %" PRIu64 " calls of the %s kernel\n", tested_set, calls[path], names[path]);
    ran &= confirm(calls[path] > 0, "the %s kernel never ran on %s", names[path], tested_set);
  }
  return ran;
}

static bool check_set(nq_kernel kernel) {
  bool passed = totals_are_published(&bitmask_engine, kernel, 13);
  passed &= totals_are_published(&checkerboard_engine_v1, kernel, 14);
  passed &= totals_are_published(&checkerboard_engine, kernel, 16);
  passed &= confirm(checkerboard_engine.self_test(NQ_MAX_N, kernel, 0, 1) == NQ_OK,
                    "the self-test failed");
  passed &= known_answers_hold(kernel, 19, 24) && known_answers_hold(kernel, 30, 31);
  passed &= fragments_agree(kernel) && matches_agree(kernel) && sums_agree(kernel);
  passed &= confirm(!calls_to_other_sets, "another set ran in place of %s", tested_set);
  passed &= deep_prefixes_agree(kernel, 4);
  passed &= superqueens_agree(kernel);
  passed &= torus_agrees(kernel);
  passed &= quarter_turns_agree(kernel);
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
