// The command line over scalar kernels that miscount, so that they disagree with the vector ones.
// FAULT names the kernel: bitmask or dense. tests/engines.mk has the linker put these
// between the engines and the real kernels.
#include "cli/cli.h"
#include "engine/bitmask/search.h"
#include "engine/checkerboard/dense/join.h"

#include <stdlib.h>
#include <string.h>

extern const BitmaskKernel __real_bitmask_kernel_scalar;
extern const DenseKernel __real_dense_kernel_scalar;

BitmaskKernel __wrap_bitmask_kernel_scalar;
DenseKernel __wrap_dense_kernel_scalar;

static nq_status find_one_more(RowStates *rows, const Constraints *board, const Prefix *prefix,
                               bool prune, const Poll *poll, uint64_t nodes[NQ_MAX_VALUES]) {
  nq_status status = __real_bitmask_kernel_scalar.search(rows, board, prefix, prune, poll, nodes);
  nodes[board->n]++;
  return status;
}

static bool skip_a_slice(const Join *join, uint64_t *tested) {
  Join rest = *join;
  rest.first_slice++;
  return __real_dense_kernel_scalar.join(&rest, tested);
}

static bool fault_is(const char *kernel) {
  const char *fault = getenv("FAULT");
  return fault && strcmp(fault, kernel) == 0;
}

int main(int argc, char **argv) {
  __wrap_bitmask_kernel_scalar = __real_bitmask_kernel_scalar;
  __wrap_dense_kernel_scalar = __real_dense_kernel_scalar;
  if (fault_is("bitmask"))
    __wrap_bitmask_kernel_scalar.search = find_one_more;
  if (fault_is("dense"))
    __wrap_dense_kernel_scalar.join = skip_a_slice;
  return cli_main(argc, argv, nq_count);
}
