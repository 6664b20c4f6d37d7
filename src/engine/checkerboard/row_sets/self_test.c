#include "engine/checkerboard/row_sets/self_test.h"

#include "engine/checkerboard/row_sets/count.h"
#include "engine/checkerboard/trials/trials.h"

// Every sum starts here, so that its first term carries into the high half.
static const uint128 FAR_ALONG = UINT64_MAX;

// ---- The products

static uint32_t made_up_entry(size_t row, size_t column) {
  return ENTRY_BOUND - 1 - (uint32_t)((row * 31 + column * 7) % 1009);
}

static Tally made_up_tally(uint16_t *digits, size_t rows, size_t length) {
  const size_t stride = tally_stride(length), entries = rows * stride;
  for (size_t row = 0; row < rows; row++) {
    for (size_t i = 0; i < length; i++) {
      digits[row * stride + i] = (uint16_t)(made_up_entry(row, i) % UINT16_MAX);
      digits[entries + row * stride + i] = (uint16_t)(made_up_entry(row, i) / UINT16_MAX);
    }
  }
  return (Tally){.digits = {digits, digits + entries}, .base = UINT16_MAX, .stride = stride};
}

nq_status row_set_products_try(size_t rows, size_t length) {
  uint16_t *digits = malloc(2 * tally_stride(rows) * tally_stride(length) * sizeof *digits);
  if (!digits)
    return NQ_NO_MEMORY;
  uint128 sum = FAR_ALONG, expected = FAR_ALONG;
  for (size_t row = 0; row < rows; row++)
    for (size_t i = 0; i < length; i++)
      expected +=
          (uint128)made_up_entry(i, row) * made_up_entry(row, i) * MOST_IMAGES * (i % 7 ? 2 : 1);
  Factors factors = {.rows = rows, .length = length};
  for (size_t i = 0; i < length; i++)
    factors.weights[i] = i % 7 ? 2 : 1;
  Tally tally = made_up_tally(digits, length, rows);
  nq_status status = factors_fill(&factors, &tally, MOST_IMAGES) ? NQ_OK : NQ_NO_MEMORY;
  tally = made_up_tally(digits, rows, length);
  for (size_t row = 0; row < rows && !status; row++)
    add_products(&factors, row, &tally, row, &sum);
  buffer_release(&factors.entries);
  free(digits);
  return status || sum == expected ? status : NQ_MISMATCH;
}

// ---- Known answers

// The totals are from the plain recount, which `make check-slow` runs again.
// clang-format off
const RowSetAnswer ROW_SET_ANSWERS[] = {
  // Many row sets, in several groups and runs.
  {16, {0x0000041, 0x0000100}, {0x0000000, 0x0000008}, 31928, 2960760},
  // Every symmetry, with weights for the rows and on an odd board for the columns.
  {12, {0x0000000, 0x0000000}, {0x0000004, 0x0000200}, 176, 8984},
  {15, {0x0000080, 0x0001004}, {0x0000410, 0x0000000}, 1284, 93786},
  // A whole row set.
  {19, {0x00470b6, 0x0038f49}, {0x0000000, 0x0000000}, 5080, 597320},
  {20, {0x0064b36, 0x009b4c9}, {0x0000000, 0x0000000}, 24541, 2877720},
  {21, {0x0192979, 0x006d686}, {0x0000000, 0x0000000}, 70466, 9876698},
  {22, {0x0270d98, 0x018f267}, {0x0000000, 0x0000000}, 264766, 40449580},
  {23, {0x061b616, 0x01e49e9}, {0x0000000, 0x0000000}, 2183380, 372252032},
  {24, {0x03276a5, 0x0cd895a}, {0x0000000, 0x0000000}, 9117736, 1800767224},
  // Every set of the even columns with a few of the odd ones, and the other way round.
  {25, {0x0db0f07, 0x124f0f8}, {0x0808200, 0x0080088}, 714985, 150783769},
  {25, {0x1c19a79, 0x03e6586}, {0x0010114, 0x0044001}, 402861, 60029229},
  {26, {0x0cdbc24, 0x33243db}, {0x020200a, 0x0828820}, 777811, 177556412},
  {26, {0x1e6c276, 0x2193d89}, {0x0051041, 0x0500404}, 708893, 153712168},
  {27, {0x6539c26, 0x1ac63d9}, {0x02a2200, 0x28080a8}, 1954170, 398365932},
  {27, {0x718c27f, 0x0e73d80}, {0x1014550, 0x0441005}, 291962, 56286762},
  {28, {0x97528ec, 0x68ad713}, {0x02a2088, 0xa008a20}, 3873907, 861437280},
  {28, {0x3d5a84e, 0xc2a57b1}, {0x1440141, 0x0114414}, 4338966, 980303348},
  // Large entries, and then nine queens on a small board of either shade.
  {28, {0xc2d6b52, 0x3d294ad}, {0x1008408, 0x0083100}, 83357158, 21263140524},
  {28, {0xe57b2de, 0x1a84d21}, {0x95ca27f, 0x6a11480}, 145, 66980},
  {28, {0x9618948, 0x69e76b7}, {0x00cc432, 0xfe03b4d}, 200, 33264},
};
// clang-format on
const size_t ROW_SET_ANSWER_COUNT = COUNT_OF(ROW_SET_ANSWERS);

Constraints row_set_answer_board(const RowSetAnswer *known) {
  const int n = known->n;
  Constraints board = {.n = n, .restricted = true};
  for (int row = 0; row < n; row++) {
    for (int column = 0; column < n; column++) {
      const int other_shade = (row + column + 1) % 2;
      const bool barred = known->rows[other_shade] >> row & 1 ||
                          known->columns[other_shade] >> column & 1 || column == row ||
                          column == n - 1 - row;
      board.allowed[row] |= (uint32_t)!barred << column;
    }
  }
  return board;
}

static nq_status try_goal(RowSetCounter *counter, Goal goal, uint64_t known) {
  RowSetIndex index;
  row_set_index_make_weighted(&(Task){goal, *counter->board}, &index);
  Yield yield = {0};
  for (int column = 0; column < index.n; column++)
    yield.counts.value[column] = FAR_ALONG;
  nq_status status = NQ_OK;
  for (uint64_t number = 0; number < index.units && !status; number++) {
    const RowSetUnit unit = row_set_unit_of(&index, number);
    status = row_set_count_unit(counter, &unit, NULL, &yield);
  }
  uint128 moment = 0;
  for (unsigned column = 1; column <= (unsigned)index.n; column++)
    moment += (yield.counts.value[column - 1] - FAR_ALONG) * column * column;
  const uint128 magnifier = counter->settings.magnifier;
  return status || moment == known * magnifier * magnifier ? status : NQ_MISMATCH;
}

nq_status row_set_answer_try(const RowSetAnswer *known, nq_kernel kernel) {
  const Constraints board = row_set_answer_board(known);
  RowSetCounter *counter = row_set_counter_open(&board, &(Tuning){.kernel = kernel});
  if (!counter)
    return NQ_NO_MEMORY;
  nq_status status = try_goal(counter, GOAL_SOLUTIONS, known->total);
  counter->settings.magnifier = (ENTRY_BOUND - 1) / GREATER(counter->profile.greatest_entry, 1);
  if (!status)
    status = try_goal(counter, GOAL_SOLUTIONS, known->total);
  if (!status)
    status = try_goal(counter, GOAL_BY_FIRST_COLUMN, known->moment);
  row_set_counter_close(counter);
  return status;
}

nq_status row_sets_self_test(int n, nq_kernel kernel) {
  enum { FEW = 40, ALWAYS_TRIED_BELOW = 19 };
  const size_t longest = binomial((n + 1) / 2, (n + 1) / 4);
  nq_status status = try_joins(n, kernel);
  if (!status)
    status = row_set_products_try(longest, FEW);
  if (!status)
    status = row_set_products_try(FEW, longest);
  for (size_t i = 0; i < ROW_SET_ANSWER_COUNT && !status; i++)
    if (ROW_SET_ANSWERS[i].n == n || ROW_SET_ANSWERS[i].n < ALWAYS_TRIED_BELOW)
      status = row_set_answer_try(&ROW_SET_ANSWERS[i], kernel);
  return status;
}
