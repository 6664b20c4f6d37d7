#include "engine/checkerboard/rings/partners.h"

#include "base/error.h"

enum {
  FRAGMENT_BYTES = 2 * sizeof(uint32_t),
  L1_CHUNK_BYTES = 16 << 10 // where one band is all of the weights, a chunk only saves on the clock
};

// One cut's work.
typedef struct {
  AnchorRoom *room;
  Dense *dense;
  const Poll *poll;
  Partners partners;
  HitQueue queue;
  int rising_shift, falling_shift; // from the kept anchors' diagonals to the partner's
  Matches outscored, tied;
} PartnerSearch;

void anchor_room_release(AnchorRoom *room) {
  chunk_release(&room->chunk);
  buffer_release(&room->anchors);
  for (size_t i = 0; i < COUNT_OF(room->queue); i++)
    buffer_release(&room->queue[i]);
  room->anchor_lines[ROWS] = 0;
}

// ---- Anchors

static Anchor anchor_of(Placement placement, uint32_t rows) {
  uint32_t fragment_rows[2] = {0, 0}, fragment_columns[2] = {0, 0};
  uint64_t diagonals = 0;
  for (; rows; rows &= rows - 1, placement >>= 4) {
    const int row = lowest_index(rows), column = (int)(placement % 16);
    diagonals |= diagonals_through(row, column);
    fragment_rows[(row + column) % 2] |= 1U << row;
    fragment_columns[(row + column) % 2] |= 1U << column;
  }
  const uint32_t black = fragment_score(fragment_rows[0], fragment_columns[0]);
  const uint32_t white = fragment_score(fragment_rows[1], fragment_columns[1]);
  return (Anchor){(uint32_t)diagonals, (uint32_t)(diagonals >> 32), GREATER(black, white)};
}

static nq_status find_anchors(AnchorRoom *room, Placements *found, const RingUnit *unit,
                              const Cut cuts[2], const Poll *poll) {
  const int left = lowest_index(cuts[COLUMNS].lines);
  const uint32_t rows = (uint32_t)cuts[ROWS].lines >> lowest_index(cuts[ROWS].lines);
  const uint32_t columns = (uint32_t)cuts[COLUMNS].lines >> left;
  if (room->anchor_lines[ROWS] == rows && room->anchor_lines[COLUMNS] == columns)
    return NQ_OK;
  Cells *cell = &room->anchor_cell;
  cell->width = highest_index(columns) + 1;
  cell->count = 1;
  cell->sets[0] = (uint16_t)columns;
  SmallBoard board = {.rows = rows, .cells = cell};
  for (int queen = 0; queen < unit->pins; queen++)
    board.barred[queen] = (uint16_t) ~(1U << (unit->pinned >> 4 * queen) % 16 >> left);
  const nq_status status = placements_find(found, &board, poll);
  if (status)
    return status;
  Anchor *anchors = buffer_extend(&room->anchors, found->count * sizeof *anchors);
  if (!anchors)
    return NQ_NO_MEMORY;
  for (size_t i = 0; i < found->count; i++)
    anchors[i] = anchor_of(found->items[i], rows);
  room->anchor_count = found->count;
  room->anchor_lines[ROWS] = unit->pins ? 0 : rows;
  room->anchor_lines[COLUMNS] = columns;
  return NQ_OK;
}

static uint32_t shift_up(uint32_t bits, int by) {
  return by < 0 ? bits >> -by : bits << by;
}

// ---- Partners

// Takes anchors from `*next` on, and counts those that may have partners.
static nq_status fill_chunk(PartnerSearch *search, size_t *next, size_t *filled) {
  AnchorRoom *room = search->room;
  const FragmentsKernel *kernel = SIMD_PICK(fragments_kernel, search->dense->settings.kernel);
  const bool one_band =
      search->partners.least_signature == low_bits(search->partners.signature_rows);
  const size_t bytes = one_band ? L1_CHUNK_BYTES : search->dense->settings.chunk_bytes;
  room->chunk.fragments.count = room->chunk.bound_count = 0;
  for (int tried = 0; tried < MOST_CHUNK_ANCHORS && *next < room->anchor_count &&
                      room->chunk.fragments.count * FRAGMENT_BYTES < bytes;
       tried++, *next += search->dense->sampling.inner_step) {
    Anchor anchor = ((const Anchor *)room->anchors.memory)[*next];
    anchor.rising = shift_up(anchor.rising, search->rising_shift);
    anchor.falling = shift_up(anchor.falling, search->falling_shift);
    const nq_status status =
        kernel->find(&search->partners, anchor, &room->chunk, &room->runs[*filled]);
    if (status == NQ_NO_MEMORY)
      return status;
    *filled += status == NQ_OK;
  }
  return NQ_OK;
}

static nq_status match_chunk(PartnerSearch *search, size_t filled) {
  AnchorRoom *room = search->room;
  const Partners *partners = &search->partners;
  const MatchesKernel *kernel = SIMD_PICK(matches_kernel, search->dense->settings.kernel);
  const AnchorRuns *const end = room->runs + filled;
  for (const AnchorRuns *own = room->runs; partners->has_roles && own < end; own++)
    kernel->of_ties(partners, &room->chunk, own, search->queue, &search->tied);
  for (uint32_t signature = partners->least_signature;
       signature <= low_bits(partners->signature_rows); signature++) {
    for (const AnchorRuns *own = room->runs; own < end; own++)
      kernel->of_signature(partners, &room->chunk, own, signature, search->queue,
                           &search->outscored);
    if (poll_stop(search->poll))
      return NQ_CANCELLED;
  }
  return NQ_OK;
}

static nq_status search_anchors(PartnerSearch *search) {
  Profile *profile = &search->dense->profile;
  nq_status status = NQ_OK;
  for (size_t next = search->dense->sampling.first_inner;
       next < search->room->anchor_count && !status;) {
    size_t filled = 0;
    status = fill_chunk(search, &next, &filled);
    profile_charge(profile, HEAVY, PHASE_FRAGMENTS);
    if (!status)
      status = match_chunk(search, filled);
    profile_charge(profile, HEAVY, PHASE_JOIN);
  }
  return status;
}

nq_status weigh_partners(AnchorRoom *room, Dense *dense, const RingUnit *unit, const Cut cuts[2],
                         const Layout layouts[2], Weights weights, const Poll *poll, uint128 *sum) {
  const Axis *axes = unit->axes;
  INVARIANT(axes[ROWS].anchor_queens > 0);
  INVARIANT(layouts[ROWS].span * weights.stride >> PLACE_BITS == 0);
  const int top = lowest_index(cuts[ROWS].lines), left = lowest_index(cuts[COLUMNS].lines);
  nq_status status = find_anchors(room, &dense->found, unit, cuts, poll);
  profile_charge(&dense->profile, HEAVY, PHASE_ANCHORS);
  const HitQueue queue = {buffer_reserve(&room->queue[0], QUEUE_ROOM * sizeof(uint32_t)),
                          buffer_reserve(&room->queue[1], QUEUE_ROOM * sizeof(uint32_t)),
                          buffer_reserve(&room->queue[2], PLACES_ROOM * sizeof(uint32_t))};
  if (status || !queue.words || !queue.origins || !queue.places)
    return status ? status : NQ_NO_MEMORY;
  PartnerSearch search = {
      .room = room,
      .dense = dense,
      .queue = queue,
      .poll = poll,
      .partners = {.widths = {axes[ROWS].partner_width, axes[COLUMNS].partner_width},
                   .queens = axes[ROWS].partner_queens,
                   .has_roles = rings_have_roles(&unit->plan->kind),
                   .layouts = {layouts[ROWS], layouts[COLUMNS]},
                   .weights = weights,
                   .always_by_tables = dense->settings.always_by_tables},
      .rising_shift = left + top + cuts[COLUMNS].parity + cuts[ROWS].parity - 1,
      .falling_shift = left - top + cuts[COLUMNS].parity - cuts[ROWS].parity};
  partners_prepare(&search.partners, dense->settings.weights_band_bytes);
  status = search_anchors(&search);
  *sum += search.outscored.sum * (search.partners.has_roles ? 2 : 1) + search.tied.sum;
  Account *account = &dense->profile.accounts[HEAVY];
  account->anchors += (double)room->anchor_count;
  account->hits += (double)(search.outscored.hits + search.tied.hits);
  return status;
}
