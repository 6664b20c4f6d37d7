// Small boards reach few of the loops that large ones take. So the joins and the units here are
// made up for the purpose, and run with the settings' limits lowered.
#include "engine/checkerboard/self_test.h"

#include "engine/checkerboard/recount/recount.h"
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
    {{{0x0155, 9, 126}, {0x0021, 16, 50}}, 0}, // one table; several slices, with a sieve
    {{{0x0093, 8, 9}, {0x4209, 16, 40}}, 1},   // two
    {{{0x000f, 4, 1}, {0x0125, 9, 60}}, 1},    // two, with a sieve that leaves few
    {{{0x0049, 7, 6}, {0x0a53, 12, 150}}, 3},  // three; two stretches, one of two bands
    {{{0x0055, 6, 3}, {0x01b7, 9, 18}}, 9},    // four; from here on, bytes fill up
    {{{0x0055, 6, 1}, {0x01ff, 10, 3}}, 12},   // five
    {{{0x0055, 6, 1}, {0x07ff, 11, 1}}, 15},   // six
    {{{0xa955, 8, 1}, {0x9111, 5, 1}}, 31},    // an entry that passes 16 bits
};

typedef struct {
  Cells cells[2];
  Placements found[2];
  Buffer expected;
} JoinRoom;

static void list_cells(TrialList list, Side side, Cells *cells) {
  cells->width = list.width;
  cells->count = list.cells;
  uint32_t set = low_bits(bit_count(list.rows));
  for (uint32_t cell = 0; cell < list.cells; cell++, set = next_set(set)) {
    cells->sets[cell] = (uint16_t)set;
    cells->slides[cell] = cell % 2 == side;
  }
}

// The streamed placement's diagonals in the fixed list's numbers, from the squares themselves.
static uint64_t diagonals_moved(Placement placement, uint32_t rows, Alignment alignment) {
  uint64_t held = 0;
  for (uint64_t squares = placement.squares; rows; rows &= rows - 1, squares >>= 4) {
    const int row = lowest_index(rows), column = (int)(squares % 16);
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
  if (!expected)
    return NQ_NO_MEMORY;
  memset(expected, 0, rows * length * sizeof *expected);
  for (const Placement *item = streamed->items; item < streamed->items + streamed->count; item++) {
    const uint64_t held = diagonals_moved(*item, trial->lists[STREAMED].rows, alignment);
    for (size_t i = 0; i < fixed->count; i++)
      expected[cell_of(fixed->items[i]) * length + cell_of(*item)] +=
          !(fixed->items[i].diagonals & held);
  }
  for (size_t row = 0; row < rows; row++)
    for (size_t i = 0; i < length; i++)
      if (!(room->cells[FIXED].slides[row] && room->cells[STREAMED].slides[i]) &&
          tally.entries[row * tally.stride + i] != expected[row * length + i])
        return NQ_MISMATCH;
  return NQ_OK;
}

static nq_status try_join(Dense *dense, JoinRoom *room, const TrialJoin *trial) {
  SmallBoard boards[2];
  nq_status status = NQ_OK;
  dense_forget(dense);
  for (Side side = FIXED; side <= STREAMED && !status; side++) {
    boards[side] = (SmallBoard){trial->lists[side].rows, &room->cells[side], 0};
    list_cells(trial->lists[side], side, &room->cells[side]);
    status = placements_find(&room->found[side], boards[side].rows, &room->cells[side], NULL);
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
  workspace->settings.stretch_bytes = 2 * BAND_LENGTH * lookups_stride(3) * sizeof(uint16_t);
  nq_status status = NQ_OK;
  for (size_t i = 0; i < COUNT_OF(TRIAL_JOINS) && !status; i++)
    status = try_join(&workspace->dense, room, &TRIAL_JOINS[i]);
  buffer_release(&room->found[FIXED].buffer);
  buffer_release(&room->found[STREAMED].buffer);
  buffer_release(&room->expected);
  free(room);
  return status;
}

// ---- Units, against their recounts

typedef struct {
  int n, heavy;
  uint32_t outer, inner, even_tiles;
} TrialLap;

// The first has enough odd column sets to fill the widest vector. The second has mirror weights.
static const TrialLap TRIAL_LAPS[] = {{16, 8, 0x55, 0x0f, 4}, {13, 7, 0x2b, 0x0b, 1}};
enum { TRIAL_TERMS = 3 };

static nq_status try_lap(Workspace *workspace, const TrialLap *trial) {
  ClassPlan plan = {.version = 2, .tiles = {trial->even_tiles, 1}};
  class_make(trial->n, trial->heavy, &plan.kind);
  LapUnit unit = {.plan = &plan, .outer = trial->outer};
  lap_make(&plan.kind, trial->outer, trial->inner, &unit.lap);
  unit.lap.term_count = LESSER(unit.lap.term_count, TRIAL_TERMS);
  uint128 expected = 0;
  Yield yield = {0};
  nq_status status = lap_recount(&unit, NULL, &expected);
  if (!status)
    status = walk_lap(&workspace->walker, &workspace->dense, &unit, NULL, &yield);
  walker_release(&workspace->walker); // which would know the next plan for this one
  return status || yield.counts.value[0] == expected ? status : NQ_MISMATCH;
}

typedef struct {
  int n, heavy, settled_rows;
  Arc arcs[2];
} TrialRings;

static const TrialRings TRIAL_RINGS[] = {
    // Runs of pieces that are long enough for tables, and to fill the queue of hits. They are so
    // long because this "heavy" colour has the fewer queens, which the sum does not mind.
    {15, 7, 0, {{{0x23, ODD, 0}, 1, 1}, {{0x62, ODD, 0}, 2, 1}}},
    // Roles and ties, required lines, and sums over several cuts.
    {14, 8, 0, {{{0x39, ODD, 0}, 5, 2}, {{0x69, EVEN, 0}, 3, 1}}},
    {13, 7, 2, {{{0x29, ODD, 0}, 3, 1}, {{0x34, ODD, 0}, 4, 1}}},
};

// Pieces are matched directly, then by tables, and then by signatures in small chunks. Each time
// some of the weights are too heavy.
static Settings lowered(Settings settings, int round) {
  settings.weight_ceiling = 4U << round;
  settings.fewest_table_pairs = round == 0 ? SIZE_MAX : 0;
  if (round == 2)
    settings.weights_part_bytes = settings.chunk_bytes = 256;
  return settings;
}

static nq_status try_rings(Workspace *workspace, const TrialRings *trial) {
  ClassPlan plan = {.version = 2, .by_rings = true, .settled_rows = trial->settled_rows};
  class_make(trial->n, trial->heavy, &plan.kind);
  const RingUnit unit =
      ring_unit_make(&plan, &trial->arcs[ROWS], &trial->arcs[COLUMNS], trial->settled_rows > 0);
  const Settings usual = workspace->settings;
  uint128 expected = 0;
  nq_status status = ring_recount(&unit, NULL, &expected);
  dense_forget(&workspace->dense);
  for (int round = 0; round < 3 && !status; round++) {
    Yield yield = {0};
    workspace->settings = lowered(usual, round);
    status = sweep_rings(&workspace->sweeper, &workspace->dense, &unit, NULL, &yield);
    if (!status && yield.counts.value[0] != expected)
      status = NQ_MISMATCH;
  }
  workspace->settings = usual;
  return status;
}

nq_status checkerboard_self_test(nq_kernel kernel) {
  Workspace *workspace = workspace_open(&(Tuning){.kernel = kernel});
  if (!workspace)
    return NQ_NO_MEMORY;
  for (Colour colour = HEAVY; colour <= LIGHT; colour++)
    workspace->dense.list_room[colour][FIXED] = workspace->dense.list_room[colour][STREAMED] = 2;
  nq_status status = try_joins(workspace);
  for (size_t i = 0; i < COUNT_OF(TRIAL_LAPS) && !status; i++)
    status = try_lap(workspace, &TRIAL_LAPS[i]);
  for (size_t i = 0; i < COUNT_OF(TRIAL_RINGS) && !status; i++)
    status = try_rings(workspace, &TRIAL_RINGS[i]);
  workspace_close(workspace);
  return status;
}
