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
  {16, {0x0000041, 0x0000100}, {0x0000000, 0x0000008}, 52323, 3902235},
  // Every symmetry, with weights for the rows and on an odd board for the columns.
  {12, {0x0000000, 0x0000000}, {0x0000004, 0x0000200}, 236, 12650},
  {15, {0x0000080, 0x0001004}, {0x0000410, 0x0000000}, 1960, 156816},
  {27, {0x62658cd, 0x1d9a732}, {0x1a1042c, 0x20c5182}, 118918, 33253374},
  // The longest run.
  {19, {0x0051045, 0x0004510}, {0x0000105, 0x0000a20}, 3250, 351330},
  // A whole row set.
  {19, {0x00470b6, 0x0038f49}, {0x0000000, 0x0000000}, 6942, 814496},
  {20, {0x0064b36, 0x009b4c9}, {0x0000000, 0x0000000}, 35643, 5436200},
  {21, {0x0192979, 0x006d686}, {0x0000000, 0x0000000}, 155606, 25666806},
  {22, {0x0270d98, 0x018f267}, {0x0000000, 0x0000000}, 419925, 98162880},
  {23, {0x061b616, 0x01e49e9}, {0x0000000, 0x0000000}, 3057910, 521384400},
  {24, {0x03276a5, 0x0cd895a}, {0x0000000, 0x0000000}, 13232396, 2207453132},
  // Every set of the even columns with a few of the odd ones, and the other way round.
  {25, {0x0db0f07, 0x124f0f8}, {0x0808200, 0x0080088}, 1113620, 277154900},
  {25, {0x1c19a79, 0x03e6586}, {0x0010114, 0x0044001}, 589542, 134972070},
  {26, {0x0cdbc24, 0x33243db}, {0x020200a, 0x0828820}, 1077471, 319412792},
  {26, {0x1e6c276, 0x2193d89}, {0x0051041, 0x0500404}, 801480, 216300980},
  {27, {0x6539c26, 0x1ac63d9}, {0x02a2200, 0x28080a8}, 2783646, 562191052},
  {27, {0x718c27f, 0x0e73d80}, {0x1014550, 0x0441005}, 456944, 140812736},
  {28, {0x97528ec, 0x68ad713}, {0x02a2088, 0xa008a20}, 5710902, 2301641360},
  {28, {0x3d5a84e, 0xc2a57b1}, {0x1440141, 0x0114414}, 5273004, 1712589140},
  // The last columns for a first row of either shade, and a heavy white on the last rows.
  {28, {0xe16b0b5, 0x1e94f4a}, {0x04a6c58, 0x31013a6}, 73021, 16796589},
  {28, {0x709df82, 0x8f6207d}, {0x3883161, 0x056c682}, 52433, 15155940},
  {28, {0x07d83c2, 0xf827c3d}, {0x2230134, 0xc5422cb}, 34550, 10045592},
  // Large entries, and then nine queens on a small board of either shade.
  {28, {0xb5294bc, 0x4ad6b43}, {0xc8d109b, 0x030ef64}, 5073, 982452},
  {28, {0xc2d6b52, 0x3d294ad}, {0x1008408, 0x0083100}, 113312608, 35888595148},
  {28, {0xe57b2de, 0x1a84d21}, {0x95ca27f, 0x6a11480}, 145, 66980},
  {28, {0x9618948, 0x69e76b7}, {0x00cc432, 0xfe03b4d}, 234, 59920},
};
// clang-format on
const size_t ROW_SET_ANSWER_COUNT = COUNT_OF(ROW_SET_ANSWERS);

Constraints row_set_answer_board(const RowSetAnswer *known) {
  const int n = known->n;
  Constraints board = {.n = n, .restricted = true};
  for (int row = 0; row < n; row++) {
    for (int column = 0; column < n; column++) {
      const int other_shade = (row + column + 1) % 2;
      const bool on_diagonal = (column == row || column == n - 1 - row) && row % (n - 1) > 0;
      const bool barred = on_diagonal || known->rows[other_shade] >> row & 1 ||
                          known->columns[other_shade] >> column & 1;
      board.allowed[row] |= (uint32_t)!barred << column;
    }
  }
  return board;
}

static nq_status try_goal(RowSetCounter *counter, Goal goal, uint64_t known) {
  RowSetIndex index;
  row_set_index_make(&(Task){goal, *counter->board}, 2, &index);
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
  const uint128 magnifier = counter->dense.settings.magnifier;
  return status || moment == known * magnifier * magnifier ? status : NQ_MISMATCH;
}

nq_status row_set_answer_try(const RowSetAnswer *known, nq_kernel kernel) {
  const Constraints board = row_set_answer_board(known);
  RowSetCounter *counter = row_set_counter_open(&board, &(Tuning){.kernel = kernel});
  if (!counter)
    return NQ_NO_MEMORY;
  nq_status status = try_goal(counter, GOAL_SOLUTIONS, known->total);
  counter->dense.settings.magnifier =
      (ENTRY_BOUND - 1) / GREATER(counter->dense.profile.greatest_entry, 1);
  if (!status)
    status = try_goal(counter, GOAL_SOLUTIONS, known->total);
  if (!status)
    status = try_goal(counter, GOAL_BY_FIRST_COLUMN, known->moment);
  row_set_counter_close(counter);
  return status;
}

nq_status row_sets_self_test(int n, nq_kernel kernel, size_t first, size_t every) {
  enum { FEW = 40 };
  const size_t longest = binomial((n + 1) / 2, (n + 1) / 4);
  nq_status status = first == 0 ? try_joins(n, kernel) : NQ_OK;
  if (!status && first == every - 1)
    status = row_set_products_try(longest, FEW);
  if (!status && first == every - 1)
    status = row_set_products_try(FEW, longest);
  for (size_t i = first; i < ROW_SET_ANSWER_COUNT && !status; i += every)
    if (ROW_SET_ANSWERS[i].n == n || ROW_SET_ANSWERS[i].n < ALWAYS_TRIED_BELOW)
      status = row_set_answer_try(&ROW_SET_ANSWERS[i], kernel);
  return status;
}
