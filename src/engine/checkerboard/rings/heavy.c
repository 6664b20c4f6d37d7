#include "engine/checkerboard/rings/heavy.h"

#include "base/invariant.h"

enum {
  PIECE_BYTES = 2 * sizeof(uint32_t),
  L1_CHUNK_BYTES = 16 << 10 // where one part is all of the weights, a chunk only saves on the clock
};

// One cut's work.
typedef struct {
  Heavy *heavy;
  const Dense *dense;
  const Poll *poll;
  Partners partners;
  HitQueue queue;
  int rising_shift, falling_shift; // from the kept anchors' diagonals to the partner's
  Matches outscored, tied;
} Search;

void heavy_start(Heavy *heavy) {
  heavy->store = (Store){0};
  heavy->anchors = heavy->queue[0] = heavy->queue[1] = heavy->queue[2] = (Buffer){0};
  heavy->anchor_lines[ROWS] = heavy->anchor_lines[COLUMNS] = UINT32_MAX;
}

void heavy_release(Heavy *heavy) {
  store_release(&heavy->store);
  buffer_release(&heavy->anchors);
  for (size_t i = 0; i < COUNT_OF(heavy->queue); i++)
    buffer_release(&heavy->queue[i]);
  heavy_start(heavy);
}

// ---- Anchors

static Anchor anchor_of(Placement placement, uint32_t rows) {
  uint32_t piece_rows[2] = {0, 0}, piece_columns[2] = {0, 0};
  uint64_t diagonals = 0;
  for (; rows; rows &= rows - 1, placement >>= 4) {
    const int row = lowest_index(rows), column = (int)(placement % 16);
    diagonals |= diagonals_through(row, column);
    piece_rows[(row + column) % 2] |= 1U << row;
    piece_columns[(row + column) % 2] |= 1U << column;
  }
  const uint32_t black = piece_score(piece_rows[0], piece_columns[0]);
  const uint32_t white = piece_score(piece_rows[1], piece_columns[1]);
  return (Anchor){(uint32_t)diagonals, (uint32_t)(diagonals >> 32), GREATER(black, white)};
}

static nq_status find_anchors(Heavy *heavy, Placements *found, const RingUnit *unit,
                              const Cut cuts[2], const Poll *poll) {
  const int left = lowest_index(cuts[COLUMNS].lines);
  const uint32_t rows = (uint32_t)cuts[ROWS].lines >> lowest_index(cuts[ROWS].lines);
  const uint32_t columns = (uint32_t)cuts[COLUMNS].lines >> left;
  if (heavy->anchor_lines[ROWS] == rows && heavy->anchor_lines[COLUMNS] == columns)
    return NQ_OK;
  Cells *cell = &heavy->anchor_cell;
  cell->width = highest_index(columns) + 1;
  cell->count = 1;
  cell->sets[0] = (uint16_t)columns;
  SmallBoard board = {.rows = rows, .cells = cell};
  for (int queen = 0; queen < unit->pins; queen++)
    board.barred[queen] = (uint16_t) ~(1U << (unit->pinned >> 4 * queen) % 16 >> left);
  const nq_status status = placements_find(found, &board, poll);
  if (status)
    return status;
  Anchor *anchors = buffer_extend(&heavy->anchors, found->count * sizeof *anchors);
  if (!anchors)
    return NQ_NO_MEMORY;
  for (size_t i = 0; i < found->count; i++)
    anchors[i] = anchor_of(found->items[i], rows);
  heavy->anchor_count = found->count;
  heavy->anchor_lines[ROWS] = unit->pins ? UINT32_MAX : rows;
  heavy->anchor_lines[COLUMNS] = columns;
  return NQ_OK;
}

static uint32_t shift_up(uint32_t bits, int by) {
  return by < 0 ? bits >> -by : bits << by;
}

// ---- Partners

// Stocks the next chunk of anchors from `*next` on, and counts its stocks.
static nq_status stock_chunk(Search *search, size_t *next, size_t *stocked) {
  Heavy *heavy = search->heavy;
  const PiecesKernel *kernel = SIMD_PICK(pieces_kernel, search->dense->settings->kernel);
  const bool one_part =
      search->partners.least_signature == low_bits(search->partners.signature_rows);
  const size_t bytes = one_part ? L1_CHUNK_BYTES : search->dense->settings->chunk_bytes;
  heavy->store.pieces.count = heavy->store.bound_count = 0;
  for (int tried = 0; tried < MOST_CHUNK_ANCHORS && *next < heavy->anchor_count &&
                      heavy->store.pieces.count * PIECE_BYTES < bytes;
       tried++, *next += search->dense->sampling->part_step) {
    Anchor anchor = ((const Anchor *)heavy->anchors.memory)[*next];
    anchor.rising = shift_up(anchor.rising, search->rising_shift);
    anchor.falling = shift_up(anchor.falling, search->falling_shift);
    const nq_status status =
        kernel->stock(&search->partners, anchor, &heavy->store, &heavy->stocks[*stocked]);
    if (status == NQ_NO_MEMORY)
      return status;
    *stocked += status == NQ_OK;
  }
  return NQ_OK;
}

static nq_status match_chunk(Search *search, size_t stocked) {
  Heavy *heavy = search->heavy;
  const Partners *partners = &search->partners;
  const MatchesKernel *kernel = SIMD_PICK(matches_kernel, search->dense->settings->kernel);
  const Stock *const end = heavy->stocks + stocked;
  for (const Stock *stock = heavy->stocks; partners->has_roles && stock < end; stock++)
    kernel->of_ties(partners, &heavy->store, stock, search->queue, &search->tied);
  for (uint32_t signature = partners->least_signature;
       signature <= low_bits(partners->signature_rows); signature++) {
    for (const Stock *stock = heavy->stocks; stock < end; stock++)
      kernel->of_signature(partners, &heavy->store, stock, signature, search->queue,
                           &search->outscored);
    if (poll_stop(search->poll))
      return NQ_CANCELLED;
  }
  return NQ_OK;
}

static nq_status search_anchors(Search *search) {
  Profile *profile = search->dense->profile;
  nq_status status = NQ_OK;
  for (size_t next = search->dense->sampling->first_part;
       next < search->heavy->anchor_count && !status;) {
    size_t stocked = 0;
    status = stock_chunk(search, &next, &stocked);
    profile_charge(profile, HEAVY, PHASE_PIECES);
    if (!status)
      status = match_chunk(search, stocked);
    profile_charge(profile, HEAVY, PHASE_JOIN);
  }
  return status;
}

nq_status heavy_sum(Heavy *heavy, Dense *dense, const RingUnit *unit, const Cut cuts[2],
                    const Layout layouts[2], Weights weights, const Poll *poll, uint128 *sum) {
  const Axis *axes = unit->axes;
  INVARIANT(axes[ROWS].anchor_queens > 0);
  INVARIANT(layouts[ROWS].span * weights.stride >> PLACE_BITS == 0);
  const int top = lowest_index(cuts[ROWS].lines), left = lowest_index(cuts[COLUMNS].lines);
  nq_status status = find_anchors(heavy, &dense->found, unit, cuts, poll);
  profile_charge(dense->profile, HEAVY, PHASE_ANCHORS);
  const HitQueue queue = {buffer_reserve(&heavy->queue[0], QUEUE_ROOM * sizeof(uint32_t)),
                          buffer_reserve(&heavy->queue[1], QUEUE_ROOM * sizeof(uint32_t)),
                          buffer_reserve(&heavy->queue[2], PLACES_ROOM * sizeof(uint32_t))};
  if (status || !queue.words || !queue.origins || !queue.places)
    return status ? status : NQ_NO_MEMORY;
  Search search = {.heavy = heavy,
                   .dense = dense,
                   .queue = queue,
                   .poll = poll,
                   .partners = {.widths = {axes[ROWS].partner_width, axes[COLUMNS].partner_width},
                                .queens = axes[ROWS].partner_queens,
                                .has_roles = rings_have_roles(&unit->plan->kind),
                                .layouts = {layouts[ROWS], layouts[COLUMNS]},
                                .weights = weights,
                                .always_by_tables = dense->settings->always_by_tables},
                   .rising_shift = left + top + cuts[COLUMNS].parity + cuts[ROWS].parity - 1,
                   .falling_shift = left - top + cuts[COLUMNS].parity - cuts[ROWS].parity};
  partners_prepare(&search.partners, dense->settings->weights_part_bytes);
  status = search_anchors(&search);
  *sum += search.outscored.sum * (search.partners.has_roles ? 2 : 1) + search.tied.sum;
  Account *account = &dense->profile->accounts[HEAVY];
  account->anchors += (double)heavy->anchor_count;
  account->hits += (double)(search.outscored.hits + search.tied.hits);
  return status;
}
