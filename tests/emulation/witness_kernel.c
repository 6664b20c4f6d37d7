#include "engine/bitmask/bitmask.h"
#include "engine/checkerboard/dense/join.h"
#include "engine/checkerboard/laps/laps.h"
#include "engine/checkerboard/rings/partners.h"
#include "witness.h"

#define PASTE(prefix, name, set) prefix##name##_##set
#define EXPAND(prefix, name, set) PASTE(prefix, name, set)
#define REAL(name) EXPAND(__real_, name, SIMD_SET)
#define WRAPPED(name) EXPAND(__wrap_, name, SIMD_SET)
#define TEXT(set) #set
#define NAME_OF(set) TEXT(set)

#define WRAP(Kernel, name)                                                                         \
  extern const Kernel REAL(name);                                                                  \
  Kernel WRAPPED(name)

WRAP(BitmaskKernel, bitmask_kernel);
WRAP(DenseKernel, dense_kernel);
WRAP(ProductsKernel, products_kernel);
WRAP(SumsKernel, sums_kernel);
WRAP(FragmentsKernel, fragments_kernel);
WRAP(MatchesKernel, matches_kernel);

static nq_status search(RowStates *rows, const Constraints *board, const Prefix *prefix, bool prune,
                        const Poll *poll, uint64_t nodes[NQ_MAX_VALUES]) {
  witness(NAME_OF(SIMD_SET), PATH_BITMASK);
  return REAL(bitmask_kernel).search(rows, board, prefix, prune, poll, nodes);
}

static bool join(const Join *lists, uint64_t *tested) {
  witness(NAME_OF(SIMD_SET), PATH_DENSE);
  return REAL(dense_kernel).join(lists, tested);
}

static uint64_t dot(const uint16_t *heavy, const uint16_t *light, const ColumnSets columns[2]) {
  witness(NAME_OF(SIMD_SET), PATH_PRODUCTS);
  return REAL(products_kernel).dot(heavy, light, columns);
}

static void add(uint32_t *to, const uint32_t *a, const uint32_t *b, size_t length) {
  witness(NAME_OF(SIMD_SET), PATH_SUMS);
  REAL(sums_kernel).add(to, a, b, length);
}

static nq_status find(const Partners *partners, Anchor anchor, Chunk *chunk, AnchorRuns *own) {
  witness(NAME_OF(SIMD_SET), PATH_FRAGMENTS);
  return REAL(fragments_kernel).find(partners, anchor, chunk, own);
}

static void of_ties(const Partners *partners, const Chunk *chunk, const AnchorRuns *own,
                    HitQueue queue, Matches *matches) {
  witness(NAME_OF(SIMD_SET), PATH_MATCHES);
  REAL(matches_kernel).of_ties(partners, chunk, own, queue, matches);
}

#define WATCH(name, member) (WRAPPED(name) = REAL(name), WRAPPED(name).member = (member))

__attribute__((constructor)) static void stand_between(void) {
  WATCH(bitmask_kernel, search);
  WATCH(dense_kernel, join);
  WATCH(products_kernel, dot);
  WATCH(sums_kernel, add);
  WATCH(fragments_kernel, find);
  WATCH(matches_kernel, of_ties);
}
