// The command line over scalar kernels that miscount, so that they disagree with the vector ones.
// FAULT names the kernel: bitmask, dense or sparse. tests/engines.mk has the linker put these
// between the engines and the real kernels.
#include "cli/cli.h"
#include "engine/bitmask/search.h"
#include "engine/checkerboard/join.h"

#include <stdlib.h>
#include <string.h>

extern const BitmaskKernel __real_bitmask_kernel_scalar;
extern const DenseKernel __real_dense_kernel_scalar;
extern const SparseKernel __real_sparse_kernel_scalar;

BitmaskKernel __wrap_bitmask_kernel_scalar;
DenseKernel __wrap_dense_kernel_scalar;
SparseKernel __wrap_sparse_kernel_scalar;

static nq_status find_one_more(RowStates *rows, const Constraints *board, const Prefix *prefix,
                               bool prune, const Poll *poll, uint64_t nodes[NQ_MAX_VALUES]) {
  nq_status status = __real_bitmask_kernel_scalar.search(rows, board, prefix, prune, poll, nodes);
  nodes[board->n]++;
  return status;
}

static bool skip_a_slice(const Join *join, Tally tally) {
  Join rest = *join;
  rest.first_slice++;
  return __real_dense_kernel_scalar.tally(&rest, tally);
}

static bool probe_one_more(const Join *join, Tally tally, uint128 *sum) {
  ++*sum;
  return __real_sparse_kernel_scalar.probe(join, tally, sum);
}

static bool fault_is(const char *kernel) {
  const char *fault = getenv("FAULT");
  return fault && strcmp(fault, kernel) == 0;
}

int main(int argc, char **argv) {
  __wrap_bitmask_kernel_scalar = __real_bitmask_kernel_scalar;
  __wrap_dense_kernel_scalar = __real_dense_kernel_scalar;
  __wrap_sparse_kernel_scalar = __real_sparse_kernel_scalar;
  if (fault_is("bitmask"))
    __wrap_bitmask_kernel_scalar.search = find_one_more;
  if (fault_is("dense"))
    __wrap_dense_kernel_scalar.tally = skip_a_slice;
  if (fault_is("sparse"))
    __wrap_sparse_kernel_scalar.probe = probe_one_more;
  return cli_main(argc, argv, nq_count);
}
