// The command line over scalar kernels that miscount. FAULT names the kernel: bitmask, matrix,
// dense, products, sums, fragments or matches; or row_sets, for their sum of products.
// tests/engines.mk has the linker put these between the engines and the real kernels.
#include "cli/cli.h"
#include "engine/bitmask/bitmask.h"
#include "engine/checkerboard/dense/join.h"
#include "engine/checkerboard/laps/laps.h"
#include "engine/checkerboard/rings/partners.h"
#include "engine/checkerboard/row_sets/count.h"

#include <stdlib.h>
#include <string.h>

#define WRAP(Kernel, name)                                                                         \
  extern const Kernel __real_##name##_kernel_scalar;                                               \
  Kernel __wrap_##name##_kernel_scalar

WRAP(BitmaskKernel, bitmask);
WRAP(DenseKernel, dense);
WRAP(ProductsKernel, products);
WRAP(SumsKernel, sums);
WRAP(FragmentsKernel, fragments);
WRAP(MatchesKernel, matches);

// WIDTH confines it to the boards that are as wide.
static nq_status find_one_more(RowStates *rows, const Constraints *board, const Prefix *prefix,
                               bool prune, const Poll *poll, uint64_t nodes[NQ_MAX_VALUES]) {
  nq_status status = __real_bitmask_kernel_scalar.search(rows, board, prefix, prune, poll, nodes);
  const char *width = getenv("WIDTH");
  nodes[board->n] += !width || strtol(width, NULL, 10) == board->n;
  return status;
}

static void transpose_with_a_stray_bit(BitMatrix matrix) {
  __real_dense_kernel_scalar.transpose(matrix);
  matrix[1][0] ^= 1;
}

// TABLES confines it to the loop for that many tables.
static bool skip_a_slice(const Join *join, uint64_t *tested) {
  const char *tables = getenv("TABLES");
  Join rest = *join;
  rest.first_slice +=
      !tables || strtol(tables, NULL, 10) == (bit_count(join->stream->rows) + 1) / 2;
  return __real_dense_kernel_scalar.join(&rest, tested);
}

// LONGER_THAN confines it to the rows that are.
static uint64_t square_the_heavy(const uint16_t *heavy, const uint16_t *light,
                                 const ColumnSets columns[2]) {
  const char *length = getenv("LONGER_THAN");
  const bool spared = length && columns[ODD].count <= strtoul(length, NULL, 10);
  return __real_products_kernel_scalar.dot(heavy, spared ? light : heavy, columns);
}

static void add_the_fresh_twice(uint32_t *to, const uint32_t *a, const uint32_t *b, size_t length) {
  (void)a;
  __real_sums_kernel_scalar.add(to, b, b, length);
}

// WIDTH confines it to the small boards that are as wide.
static nq_status miss_a_diagonal(const Partners *partners, Anchor anchor, Chunk *chunk,
                                 AnchorRuns *own) {
  const char *width = getenv("WIDTH");
  if (!width || strtol(width, NULL, 10) == partners->widths[ROWS])
    anchor.rising &= anchor.rising - 1;
  return __real_fragments_kernel_scalar.find(partners, anchor, chunk, own);
}

static void drop_the_ties(const Partners *partners, const Chunk *chunk, const AnchorRuns *own,
                          HitQueue queue, Matches *matches) {
  (void)matches;
  __real_matches_kernel_scalar.of_ties(partners, chunk, own, queue, &(Matches){0});
}

static bool fault_is(const char *kernel) {
  const char *fault = getenv("FAULT");
  return fault && strcmp(fault, kernel) == 0;
}

void __real_add_products(const Factors *factors, size_t row, const Tally *second, size_t second_row,
                         uint128 *sum);

void __wrap_add_products(const Factors *factors, size_t row, const Tally *second, size_t second_row,
                         uint128 *sum) {
  uint128 products = 0;
  __real_add_products(factors, row, second, second_row, &products);
  *sum += fault_is("row_sets") ? (uint32_t)products : products;
}

#define PLANT(name, member, fault)                                                                 \
  __wrap_##name##_kernel_scalar = __real_##name##_kernel_scalar;                                   \
  if (fault_is(#name))                                                                             \
  __wrap_##name##_kernel_scalar.member = fault

int main(int argc, char **argv) {
  PLANT(bitmask, search, find_one_more);
  PLANT(dense, join, skip_a_slice);
  if (fault_is("matrix"))
    __wrap_dense_kernel_scalar.transpose = transpose_with_a_stray_bit;
  PLANT(products, dot, square_the_heavy);
  PLANT(sums, add, add_the_fresh_twice);
  PLANT(fragments, find, miss_a_diagonal);
  PLANT(matches, of_ties, drop_the_ties);
  return cli_main(argc, argv, nq_count, nq_audit);
}
