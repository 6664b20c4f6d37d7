#include "engine/checkerboard/rings/heavy.h"

#include "base/invariant.h"

enum {
  PIECE_BYTES = 2 * sizeof(uint32_t),
  L1_CHUNK_BYTES = 16 << 10 // where one part is all of the weights, a chunk only saves on the clock
};

// One cut's work.
typedef struct {
  Heavy *heavy;
  Profile *profile;
  const Settings *settings;
  const Poll *poll;
  Partners partners;
  uint32_t required_signature;
  int rising_shift, falling_shift; // from the kept anchors' diagonals to the partner's
  Matches outscored, tied;
} Search;

void heavy_start(Heavy *heavy) {
  heavy->store = (Store){0};
  heavy->anchors = (Buffer){0};
  heavy->anchor_lines[ROWS] = heavy->anchor_lines[COLUMNS] = UINT32_MAX;
}

static void release_pieces(Pieces *pieces) {
  buffer_release(&pieces->lines);
  buffer_release(&pieces->places);
  buffer_release(&pieces->diagonals);
}

void heavy_release(Heavy *heavy) {
  release_pieces(&heavy->store.pieces);
  for (int size = 0; size <= MOST_QUEENS; size++)
    release_pieces(&heavy->store.growing[size]);
  buffer_release(&heavy->store.bounds);
  buffer_release(&heavy->anchors);
  heavy_start(heavy);
}

// ---- Anchors

static Anchor anchor_of(Placement placement, uint32_t rows) {
  uint32_t piece_rows[2] = {0, 0}, piece_columns[2] = {0, 0};
  for (uint64_t squares = placement.squares; rows; rows &= rows - 1, squares >>= 4) {
    const int row = lowest_index(rows), column = (int)(squares % 16);
    piece_rows[(row + column) % 2] |= 1U << row;
    piece_columns[(row + column) % 2] |= 1U << column;
  }
  const uint32_t black = piece_score(piece_rows[0], piece_columns[0]);
  const uint32_t white = piece_score(piece_rows[1], piece_columns[1]);
  return (Anchor){(uint32_t)placement.diagonals, (uint32_t)(placement.diagonals >> 32),
                  GREATER(black, white)};
}

static nq_status find_anchors(Heavy *heavy, Placements *found, uint32_t rows, uint32_t columns,
                              const Poll *poll) {
  if (heavy->anchor_lines[ROWS] == rows && heavy->anchor_lines[COLUMNS] == columns)
    return NQ_OK;
  Cells *cell = &heavy->anchor_cell;
  cell->width = highest_index(columns) + 1;
  cell->count = 1;
  cell->sets[0] = (uint16_t)columns;
  cell->slides[0] = false;
  const nq_status status = placements_find(found, rows, cell, poll);
  if (status)
    return status;
  Anchor *anchors = buffer_extend(&heavy->anchors, found->count * sizeof *anchors);
  if (!anchors)
    return NQ_NO_MEMORY;
  for (size_t i = 0; i < found->count; i++)
    anchors[i] = anchor_of(found->items[i], rows);
  heavy->anchor_count = found->count;
  heavy->anchor_lines[ROWS] = rows;
  heavy->anchor_lines[COLUMNS] = columns;
  return NQ_OK;
}

static uint32_t shift_up(uint32_t bits, int by) {
  return by < 0 ? bits >> -by : bits << by;
}

// ---- Partners

// The required rows are signed, and as many of the outermost as it takes for a part of the weights
// to fit the cache. Returns the signature of the required ones.
static uint32_t order_rows(Partners *partners, size_t part_bytes) {
  const Layout *rows = &partners->layouts[ROWS];
  const int required = bit_count(rows->required);
  size_t bytes = binomial(rows->free_count, rows->free_queens) * partners->weights.stride *
                 sizeof *partners->weights.narrow;
  const int most_outer = LESSER(MOST_SIGNED_ROWS - required, rows->free_count);
  int outer = 0;
  for (; bytes > part_bytes && outer < most_outer; bytes /= 2)
    outer++;
  partners->signed_count = required + outer;
  for (int i = 0; i < rows->free_count; i++)
    partners->row_order[partners->row_count++] = rows->free_lines[i];
  for (uint32_t rest = rows->required; rest; rest &= rest - 1)
    partners->row_order[partners->row_count++] = lowest_index(rest);
  return low_bits(required) << outer;
}

static void list_squares(Partners *partners) {
  uint32_t later_rows = 0;
  for (int i = partners->row_count; i-- > 0;) {
    const int row = partners->row_order[i];
    const uint32_t row_place =
        partners->layouts[ROWS].steps[row] * (uint32_t)partners->weights.stride;
    later_rows |= 1U << (ROWS_SHIFT + row);
    for (int column = 0; column < partners->widths[COLUMNS]; column++)
      partners->squares[i][column] =
          (Square){.lines = 1U << (ROWS_SHIFT + row) | 1U << column,
                   .diagonals = 1U << (row + column) / 2 | 1U << (16 + (column - row + 15) / 2),
                   .place = row_place + partners->layouts[COLUMNS].steps[column],
                   .barred = later_rows | 1U << column};
  }
}

// Stocks the next chunk of anchors from `*next` on, and counts its stocks.
static nq_status stock_chunk(Search *search, size_t *next, size_t *stocked) {
  Heavy *heavy = search->heavy;
  const PiecesKernel *kernel = SIMD_PICK(pieces_kernel, search->settings->kernel);
  const bool one_part = search->required_signature == low_bits(search->partners.signed_count);
  const size_t bytes = one_part ? L1_CHUNK_BYTES : search->settings->chunk_bytes;
  heavy->store.pieces.count = heavy->store.bound_count = 0;
  for (int tried = 0; tried < MOST_CHUNK_ANCHORS && *next < heavy->anchor_count &&
                      heavy->store.pieces.count * PIECE_BYTES < bytes;
       tried++, *next += search->profile->sampling.part_step) {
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
  const MatchesKernel *kernel = SIMD_PICK(matches_kernel, search->settings->kernel);
  const Stock *const end = heavy->stocks + stocked;
  for (const Stock *stock = heavy->stocks; partners->has_roles && stock < end; stock++)
    kernel->of_ties(partners, &heavy->store, stock, &heavy->queue, &search->tied);
  // The required rows are the signature's top bits.
  for (uint32_t signature = search->required_signature;
       signature <= low_bits(partners->signed_count); signature++) {
    for (const Stock *stock = heavy->stocks; stock < end; stock++)
      kernel->of_signature(partners, &heavy->store, stock, signature, &heavy->queue,
                           &search->outscored);
    if (poll_stop(search->poll))
      return NQ_CANCELLED;
  }
  return NQ_OK;
}

static nq_status search_anchors(Search *search) {
  Profile *profile = search->profile;
  nq_status status = NQ_OK;
  for (size_t next = profile->sampling.first_part; next < search->heavy->anchor_count && !status;) {
    size_t stocked = 0;
    status = stock_chunk(search, &next, &stocked);
    profile_charge(profile, HEAVY, PHASE_PIECES, part_scale(profile));
    if (!status)
      status = match_chunk(search, stocked);
    profile_charge(profile, HEAVY, PHASE_JOIN, part_scale(profile));
  }
  return status;
}

nq_status heavy_sum(Heavy *heavy, Dense *dense, const RingUnit *unit, const Cut cuts[2],
                    const Layout layouts[2], Weights weights, const Poll *poll, uint128 *sum) {
  const Axis *axes = unit->axes;
  INVARIANT(axes[ROWS].anchor_queens > 0 && layouts[COLUMNS].forbidden == 0);
  INVARIANT(layouts[ROWS].span * weights.stride >> PLACE_BITS == 0);
  const int top = lowest_index(cuts[ROWS].lines), left = lowest_index(cuts[COLUMNS].lines);
  nq_status status = find_anchors(heavy, &dense->found, (uint32_t)cuts[ROWS].lines >> top,
                                  (uint32_t)cuts[COLUMNS].lines >> left, poll);
  Profile *profile = dense->profile;
  profile_charge(profile, HEAVY, PHASE_ANCHORS, join_scale(profile));
  if (status)
    return status;
  Search search = {.heavy = heavy,
                   .profile = profile,
                   .settings = dense->settings,
                   .poll = poll,
                   .partners = {.widths = {axes[ROWS].partner_width, axes[COLUMNS].partner_width},
                                .queens = axes[ROWS].partner_queens,
                                .has_roles = rings_have_roles(&unit->plan->kind),
                                .layouts = {layouts[ROWS], layouts[COLUMNS]},
                                .weights = weights,
                                .fewest_table_pairs = dense->settings->fewest_table_pairs},
                   .rising_shift = left + top + cuts[COLUMNS].parity + cuts[ROWS].parity - 1,
                   .falling_shift = left - top + cuts[COLUMNS].parity - cuts[ROWS].parity};
  search.required_signature = order_rows(&search.partners, dense->settings->weights_part_bytes);
  list_squares(&search.partners);
  status = search_anchors(&search);
  *sum += search.outscored.sum * (search.partners.has_roles ? 2 : 1) + search.tied.sum;
  Account *account = &profile->accounts[HEAVY];
  account->anchors += (double)heavy->anchor_count * join_scale(profile);
  account->hits += (double)(search.outscored.hits + search.tied.hits) * part_scale(profile);
  return status;
}
