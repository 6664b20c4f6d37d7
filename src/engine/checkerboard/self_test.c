// Made-up joins and small units reach the loops that are seldom taken, and parts of the board's own
// units reach its highest lines.
#include "engine/checkerboard/self_test.h"

#include "base/random.h"
#include "engine/checkerboard/known/answers.h"
#include "engine/checkerboard/rings/sums.h"
#include "engine/checkerboard/workspace.h"

// ---- The dense join, against a comparison of all pairs

// Its cells are the least sets of `width` columns.
typedef struct {
  uint32_t rows;
  int width;
  uint32_t cells;
} TrialList;

typedef struct {
  TrialList lists[2];
  int shift; // between the two small boards: the further, the more hits
} TrialJoin;

static const TrialJoin TRIAL_JOINS[] = {
    {{{0x0155, 9, 126}, {0x0021, 16, 20}}, 0}, // one table; several slices, with a sieve
    {{{0x0093, 8, 9}, {0x4209, 16, 40}}, 1},   // two
    {{{0x000f, 4, 1}, {0x0125, 9, 60}}, 1},    // two, with a sieve that leaves few
    {{{0x0049, 7, 3}, {0x0853, 12, 250}}, 3},  // three, in several stretches
    {{{0x0015, 6, 9}, {0x8a51, 16, 3}}, 12},   // three, with more hits than a byte can sum
    {{{0x0049, 7, 3}, {0x005f, 12, 230}}, 3},  // three without bundles, in several batches
    {{{0x0055, 6, 3}, {0x01b7, 9, 18}}, 9},    // four; from here on, planes and bytes fill up
    {{{0x0055, 6, 1}, {0x01ff, 10, 2}}, 12},   // five
    {{{0x0055, 6, 1}, {0x07ff, 11, 1}}, 15},   // six
    {{{0xa955, 8, 1}, {0x9111, 5, 1}}, 31},    // an entry that passes 16 bits
};

typedef struct {
  Cells cells[2];
  Placements found[2];
  Buffer held, expected;
} JoinRoom;

static void list_cells(TrialList list, Cells *cells) {
  cells->width = list.width;
  cells->count = list.cells;
  cells->sliding = list.cells / 3;
  uint32_t set = low_bits(bit_count(list.rows));
  for (uint32_t cell = 0; cell < list.cells; cell++, set = next_set(set))
    cells->sets[cell] = (uint16_t)set;
}

// A placement's diagonals in the fixed list's numbers, from the squares themselves.
static uint64_t diagonals_moved(Placement placement, uint32_t rows, Alignment alignment) {
  uint64_t held = 0;
  for (; rows; rows &= rows - 1, placement >>= 4) {
    const int row = lowest_index(rows), column = (int)(placement % 16);
    const int rising = row + column + alignment.rising_shift;
    const int falling =
        (alignment.transposed ? row - column : column - row) + alignment.falling_shift;
    if (rising >= 0 && rising < DIAGONALS)
      held |= UINT64_C(1) << rising;
    if (abs(falling) < MOST_HALF)
      held |= UINT64_C(1) << (FALLING_BASE + falling);
  }
  return held;
}

static nq_status compare_tally(JoinRoom *room, const TrialJoin *trial, Alignment alignment,
                               Tally tally) {
  const Placements *fixed = &room->found[FIXED], *streamed = &room->found[STREAMED];
  const size_t rows = trial->lists[FIXED].cells, length = trial->lists[STREAMED].cells;
  uint32_t *expected = buffer_reserve(&room->expected, rows * length * sizeof *expected);
  uint64_t *fixed_held = buffer_reserve(&room->held, fixed->count * sizeof *fixed_held);
  if (!expected || !fixed_held)
    return NQ_NO_MEMORY;
  for (size_t i = 0; i < fixed->count; i++)
    fixed_held[i] = diagonals_moved(fixed->items[i], trial->lists[FIXED].rows, (Alignment){0});
  memset(expected, 0, rows * length * sizeof *expected);
  for (const Placement *item = streamed->items; item < streamed->items + streamed->count; item++) {
    const uint64_t held = diagonals_moved(*item, trial->lists[STREAMED].rows, alignment);
    for (size_t i = 0; i < fixed->count; i++)
      expected[cell_of(fixed->items[i]) * length + cell_of(*item)] += !(fixed_held[i] & held);
  }
  for (size_t row = 0; row < rows; row++)
    for (size_t i = 0; i < length; i++)
      if ((row < rows - room->cells[FIXED].sliding || i < length - room->cells[STREAMED].sliding) &&
          tally_at(&tally, row * tally.stride + i) != expected[row * length + i])
        return NQ_MISMATCH;
  return NQ_OK;
}

static nq_status try_join(Dense *dense, JoinRoom *room, const TrialJoin *trial) {
  SmallBoard boards[2];
  nq_status status = NQ_OK;
  dense_forget(dense);
  for (Side side = FIXED; side <= STREAMED && !status; side++) {
    boards[side] = (SmallBoard){.rows = trial->lists[side].rows, .cells = &room->cells[side]};
    list_cells(trial->lists[side], &room->cells[side]);
    status = placements_find(&room->found[side], &boards[side], NULL);
  }
  for (int transposed = 0; transposed < 2 && !status; transposed++) {
    const Alignment alignment = {-trial->shift, trial->shift + transposed, transposed};
    Tally tally;
    status = dense_count(dense, LIGHT, boards, alignment, NULL, &tally);
    if (!status)
      status = compare_tally(room, trial, alignment, tally);
  }
  return status;
}

static nq_status try_joins(Workspace *workspace) {
  JoinRoom *room = calloc(1, sizeof *room);
  if (!room)
    return NQ_NO_MEMORY;
  workspace->settings.stretch_length = 3000;
  workspace->settings.unbundled_width = UNBUNDLED_WIDTH;
  nq_status status = NQ_OK;
  for (size_t i = 0; i < COUNT_OF(TRIAL_JOINS) && !status; i++)
    status = try_join(&workspace->dense, room, &TRIAL_JOINS[i]);
  buffer_release(&room->held);
  buffer_release(&room->found[FIXED].buffer);
  buffer_release(&room->found[STREAMED].buffer);
  buffer_release(&room->expected);
  free(room);
  return status;
}

// ---- The sweep's sums, on longer rows than a part of a unit has

enum { SUMS_LENGTH = 18000, SUMS_BASE = 999, SUMS_CEILING = 30000 }; // no layout's span is longer

typedef struct {
  uint32_t sums[SUMS_LENGTH + 3 * ROWS_A_TURN], totals[SUMS_LENGTH], added[SUMS_LENGTH];
  uint16_t digits[2][SUMS_LENGTH + 3 * ROWS_A_TURN];
  int16_t weights[SUMS_LENGTH];
  uint32_t turned[ROWS_A_TURN * SUMS_LENGTH];
  DueRow rows[SUMS_LENGTH];
} SumsRoom;

static uint32_t total_at(const SumsRoom *room, size_t i) {
  return room->sums[i] + room->digits[0][i] + SUMS_BASE * (uint32_t)room->digits[1][i];
}

static nq_status try_sums(const SumsKernel *kernel) {
  SumsRoom *room = calloc(1, sizeof *room);
  if (!room)
    return NQ_NO_MEMORY;
  for (size_t i = 0; i < SUMS_LENGTH; i++) {
    room->sums[i] = (uint32_t)(scramble(i) % (SUMS_CEILING / 2));
    room->digits[0][i] = (uint16_t)(i % SUMS_BASE);
    room->digits[1][i] = (uint16_t)(i % 7);
    room->rows[i] =
        (DueRow){room->sums + i, {room->digits[0] + i, room->digits[1] + i}, SUMS_LENGTH - 1 - i};
  }
  kernel->total(room->totals, room->rows, SUMS_BASE, SUMS_LENGTH);
  kernel->add(room->added, room->totals, room->sums, SUMS_LENGTH);
  kernel->turn(room->turned, SUMS_LENGTH, room->rows, SUMS_LENGTH, SUMS_BASE, 0);
  bool agree = kernel->narrow(room->weights, room->totals, room->sums, SUMS_LENGTH, SUMS_CEILING);
  for (size_t i = 0; i < SUMS_LENGTH; i++) {
    const uint32_t sum = total_at(room, i) + room->sums[i];
    agree &=
        room->added[i] == sum && room->weights[i] == (sum < SUMS_CEILING ? (int)sum : TOO_HEAVY);
    for (size_t row = 0; row < ROWS_A_TURN; row++)
      agree &= room->turned[row * SUMS_LENGTH + room->rows[i].place] == total_at(room, i + row);
  }
  free(room);
  return agree ? NQ_OK : NQ_MISMATCH;
}

// ---- Known answers

enum { ALWAYS_TRIED_BELOW = 19 };

nq_status checkerboard_self_test(int n, nq_kernel kernel) {
  Workspace *workspace = workspace_open(&(Tuning){.kernel = kernel});
  if (!workspace)
    return NQ_NO_MEMORY;
  nq_status status = try_joins(workspace);
  workspace_close(workspace);
  if (!status)
    status = try_sums(SIMD_PICK(sums_kernel, kernel));
  for (size_t i = 0; i < KNOWN_ANSWER_COUNT && !status; i++)
    if (KNOWN_ANSWERS[i].n == n || KNOWN_ANSWERS[i].n < ALWAYS_TRIED_BELOW)
      status = known_answer_try(&KNOWN_ANSWERS[i], kernel);
  return status;
}
