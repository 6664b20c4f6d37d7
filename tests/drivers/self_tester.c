// Runs the checkerboard engine's self-test for each board, on every kernel that the CPU has.
//
//   self_tester N...
#include "support/engines.h"

#include <stdlib.h>

int main(int argc, char **argv) {
  bool passed = true;
  for (int i = 1; i < argc; i++) {
    const int n = (int)strtol(argv[i], NULL, 10);
    FOR_EACH_KERNEL(kernel) {
      const nq_status status = checkerboard_engine.self_test(n, kernel, 0, 1);
      printf("n = %d on %s: %s\n", n, nq_kernel_name(kernel), status ? "FAILED" : "passed");
      passed &= status == NQ_OK;
    }
  }
  return !passed;
}
