#include "engine/bitmask/search.h"
#include "engine/checkerboard/join.h"
#include "witness.h"

#define PASTE(prefix, name, set) prefix##name##_##set
#define EXPAND(prefix, name, set) PASTE(prefix, name, set)
#define REAL(name) EXPAND(__real_, name, SIMD_SET)
#define WRAPPED(name) EXPAND(__wrap_, name, SIMD_SET)
#define TEXT(set) #set
#define NAME_OF(set) TEXT(set)

extern const BitmaskKernel REAL(bitmask_kernel);
extern const DenseKernel REAL(dense_kernel);
extern const SparseKernel REAL(sparse_kernel);
extern const TallyKernel REAL(tally_kernel);

BitmaskKernel WRAPPED(bitmask_kernel);
DenseKernel WRAPPED(dense_kernel);
SparseKernel WRAPPED(sparse_kernel);
TallyKernel WRAPPED(tally_kernel);

static nq_status search(RowStates *rows, const Constraints *board, const Prefix *prefix, bool prune,
                        const Poll *poll, uint64_t nodes[NQ_MAX_VALUES]) {
  witness(NAME_OF(SIMD_SET), PATH_BITMASK);
  return REAL(bitmask_kernel).search(rows, board, prefix, prune, poll, nodes);
}

static bool tally_densely(const Join *join, Tally tally) {
  witness(NAME_OF(SIMD_SET), PATH_DENSE_TALLY);
  return REAL(dense_kernel).tally(join, tally);
}

static bool tally_sparsely(const Join *join, Tally tally) {
  witness(NAME_OF(SIMD_SET), PATH_SPARSE_TALLY);
  return REAL(sparse_kernel).tally(join, tally);
}

static bool probe(const Join *join, Tally tally, uint128 *sum) {
  witness(NAME_OF(SIMD_SET), PATH_SPARSE_PROBE);
  return REAL(sparse_kernel).probe(join, tally, sum);
}

static uint64_t dot(Tally first, Tally second) {
  witness(NAME_OF(SIMD_SET), PATH_ARITHMETIC);
  return REAL(tally_kernel).dot(first, second);
}

__attribute__((constructor)) static void stand_between(void) {
  WRAPPED(bitmask_kernel) = REAL(bitmask_kernel);
  WRAPPED(dense_kernel) = REAL(dense_kernel);
  WRAPPED(sparse_kernel) = REAL(sparse_kernel);
  WRAPPED(tally_kernel) = REAL(tally_kernel);
  WRAPPED(bitmask_kernel).search = search;
  WRAPPED(dense_kernel).tally = tally_densely;
  WRAPPED(sparse_kernel).tally = tally_sparsely;
  WRAPPED(sparse_kernel).probe = probe;
  WRAPPED(tally_kernel).dot = dot;
}
