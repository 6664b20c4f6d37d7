// The dense join, against a comparison of all pairs.
#include "engine/checkerboard/trials/trials.h"

// Its cells are the least sets of `width` columns. To thin it, each queen is barred from some
// columns, which turn from one queen to the next.
typedef struct {
  uint32_t rows;
  int width;
  uint32_t cells;
  uint16_t barred;
} TrialList;

typedef struct {
  TrialList lists[2];
  int shift; // between the two small boards: the further, the more hits
  int from;  // the least board that takes it: only large ones have long lists, and time to spare
} TrialJoin;

static const TrialJoin TRIAL_JOINS[] = {
    {{{0x0155, 9, 126, 0}, {0x0021, 16, 20, 0}}, 0, 0}, // one table; several slices, with a sieve
    {{{0x0093, 8, 9, 0}, {0x4209, 16, 40, 0}}, 1, 0},   // two
    {{{0x000f, 4, 1, 0}, {0x0125, 9, 60, 0}}, 1, 0},    // two, with a sieve that leaves few
    {{{0x0049, 7, 3, 0}, {0x0853, 12, 250, 0}}, 3, 0},  // three, in several stretches
    {{{0x0015, 6, 9, 0}, {0x8a51, 16, 3, 0}}, 12, 0},   // three, with more hits than a byte can sum
    {{{0x0049, 7, 3, 0}, {0x005f, 12, 230, 0}}, 3, 0},  // three without bundles, in several batches
    {{{0x0055, 6, 3, 0}, {0x01b7, 9, 18, 0}}, 9, 0}, // four; from here on, planes and bytes fill up
    {{{0x0055, 6, 1, 0}, {0x01ff, 10, 2, 0}}, 12, 0}, // five
    {{{0x0055, 6, 1, 0}, {0x07ff, 11, 1, 0}}, 15, 0}, // six
    {{{0xa955, 8, 1, 0}, {0x9111, 5, 1, 0}}, 31, 0},  // an entry that passes 16 bits
    {{{0xa955, 8, 1, 0}, {0x0555, 6, 1, 0}}, 31, 24}, // and without bundles
    {{{0xa955, 16, MOST_HALF_SETS, 0x5a97}, {0x0021, 16, 4, 0}}, 2, 24},     // every fixed cell
    {{{0xa955, 16, MOST_HALF_SETS, 0x5a97}, {0x2955, 8, 3, 0x5a96}}, 5, 24}, // without bundles
    {{{0x0021, 16, 4, 0}, {0xa955, 16, MOST_HALF_SETS, 0x5a97}}, 2, 24},     // every streamed cell
    {{{0x0001, 1, 1, 0}, {0xeb6b, 11, 1, 0}}, -4, 26}, // a cell and a stretch that pass 16 bits
    {{{0xeb6f, 12, 1, 0}, {0x0015, 3, 1, 0}}, 31, 30}, // an entry near its bound, from many slices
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

static bool lie_in_their_cells(const Placements *found, const SmallBoard *board) {
  for (const Placement *item = found->items; item < found->items + found->count; item++) {
    uint32_t columns = 0;
    for (int queen = bit_count(board->rows); queen-- > 0;)
      columns |= 1U << (*item >> 4 * queen) % 16;
    if (columns != board->cells->sets[cell_of(*item)])
      return false;
  }
  return found->count > 0;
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
    uint32_t barred = trial->lists[side].barred;
    for (int queen = 0; queen < MOST_QUEENS; queen++, barred = rotate_bits(barred, MOST_HALF))
      boards[side].barred[queen] = (uint16_t)barred;
    list_cells(trial->lists[side], &room->cells[side]);
    status = placements_find(&room->found[side], &boards[side], NULL);
    if (!status && !lie_in_their_cells(&room->found[side], &boards[side]))
      status = NQ_MISMATCH;
  }
  for (int transposed = 0; transposed < (trial->from ? 1 : 2) && !status; transposed++) {
    const Alignment alignment = {-trial->shift, trial->shift + transposed, transposed};
    Tally tally;
    status = dense_count(dense, LIGHT, boards, alignment, NULL, &tally);
    if (!status)
      status = compare_tally(room, trial, alignment, tally);
  }
  return status;
}

nq_status try_joins(int n, nq_kernel kernel) {
  JoinRoom *room = calloc(1, sizeof *room);
  Workspace *workspace = room ? workspace_open(&(Tuning){.kernel = kernel}) : NULL;
  if (!workspace) {
    free(room);
    return NQ_NO_MEMORY;
  }
  workspace->dense.settings.unbundled_width = UNBUNDLED_WIDTH;
  nq_status status = NQ_OK;
  for (const TrialJoin *trial = TRIAL_JOINS; trial < TRIAL_JOINS + COUNT_OF(TRIAL_JOINS) && !status;
       trial++) {
    workspace->dense.settings.stretch_length = trial->from ? LONGEST_STRETCH : 3000;
    const bool can_scatter = bit_count(trial->lists[STREAMED].rows) >= 6;
    for (int few = 0; few <= can_scatter && n >= trial->from && !status; few++) {
      workspace->dense.scatters[LIGHT] = few;
      status = try_join(&workspace->dense, room, trial);
    }
  }
  workspace_close(workspace);
  buffer_release(&room->held);
  buffer_release(&room->found[FIXED].buffer);
  buffer_release(&room->found[STREAMED].buffer);
  buffer_release(&room->expected);
  free(room);
  return status;
}
