// The sparse join on lists that only boards from n = 24 have: many tables, bands and stretches.
#include "engine/checkerboard/workspace.h"
#include "support/engines.h"

#include <criterion/criterion.h>

enum { WIDTH = 12, FIXED_ROWS = 0x409, MOST_CELLS = 100, STRIDE = 128, LAG = -2 };

typedef struct {
  ColumnSets columns;
  CellMap map;
  Placements found;
  uint32_t rows;
} List;

static void make_list(List *list, uint32_t rows) {
  list->rows = rows;
  list->columns.count = 0;
  for (uint32_t set = 0; set < 1U << WIDTH && list->columns.count < MOST_CELLS; set++)
    if (bit_count(set) == bit_count(rows))
      list->columns.sets[list->columns.count++] = (uint16_t)set;
  cell_map_make(&list->map, &list->columns, WIDTH, false, false);
  cr_assert_eq(placements_find(&list->found, rows, &list->map, NULL), NQ_OK);
}

// From the squares themselves, moved so that both lists number their diagonals alike.
static uint64_t diagonals_of(const List *list, size_t at, int rising_shift, int falling_shift) {
  uint64_t held = 0, squares = list->found.items[at].squares;
  for (uint32_t rows = list->rows; rows; rows &= rows - 1, squares >>= 4) {
    const int row = lowest_index(rows), column = (int)(squares % 16);
    held |= UINT64_C(1) << (4 + row + column + rising_shift);
    held |= UINT64_C(1) << (46 + column - row + falling_shift);
  }
  return held;
}

static void tally_plainly(const List *fixed, const List *streamed, uint16_t *entries) {
  static uint64_t held[MOST_CELLS * 6];
  for (size_t i = 0; i < fixed->found.count; i++)
    held[i] = diagonals_of(fixed, i, 0, 0);
  for (size_t j = 0; j < streamed->found.count; j++) {
    const uint64_t others = diagonals_of(streamed, j, LAG + 1, -LAG);
    for (size_t i = 0; i < fixed->found.count; i++)
      if (!(held[i] & others))
        entries[cell_of(fixed->found.items[i]) * STRIDE + cell_of(streamed->found.items[j])]++;
  }
}

static void expect_on_every_kernel(Join join, uint16_t *expected) {
  static uint16_t entries[MOST_CELLS * STRIDE];
  uint128 squares = 0;
  for (size_t i = 0; i < COUNT_OF(entries); i++)
    squares += (uint128)expected[i] * expected[i];
  cr_assert(squares > 0, "a join without hits shows little");
  FOR_EACH_KERNEL(kernel) {
    const SparseKernel *sparse = SIMD_PICK(sparse_kernel, kernel);
    const Tally tally = {memset(entries, 0, sizeof entries), MOST_CELLS, STRIDE};
    uint128 sum = 0;
    cr_assert(sparse->tally(&join, tally) && sparse->probe(&join, tally, &sum));
    cr_expect(memcmp(entries, expected, sizeof entries) == 0 && sum == squares,
              "%s, %d queens, L2 of %zu", nq_kernel_name(kernel), bit_count(join.stream->rows),
              join.l2_bytes);
  }
}

Test(join, long_streams_match_a_plain_comparison_of_every_pair) {
  static List fixed, streamed;
  static Cover cover;
  static JoinScratch scratch;
  static uint16_t expected[MOST_CELLS * STRIDE];
  Fixed slices = {0};
  Stream stream = {0};
  size_t longest = 0;
  make_list(&fixed, FIXED_ROWS);
  cr_assert_eq(slice_freely(&slices, &fixed.found, &(Slicing){&cover, MOST_CELLS, STRIDE, NULL}),
               NQ_OK);
  for (int queens = 7; queens <= MOST_QUEENS; queens++) {
    make_list(&streamed, low_bits(queens));
    cr_assert_eq(stream_make(&stream, &streamed.found, streamed.rows, &streamed.map, 32, NULL),
                 NQ_OK);
    longest = GREATER(longest, stream.count);
    tally_plainly(&fixed, &streamed, memset(expected, 0, sizeof expected));
    for (size_t l2_bytes = 1 << 12; l2_bytes <= 1 << 24; l2_bytes <<= 12)
      expect_on_every_kernel(
          (Join){&slices, &stream, LAG, 0, 1, l2_bytes, &scratch, &(JoinWork){0}, NULL}, expected);
  }
  cr_expect_gt(longest, LONGEST_BAND);
  buffer_release(&slices.buffer);
  buffer_release(&stream.buffer);
  free(fixed.found.items);
  free(streamed.found.items);
}
