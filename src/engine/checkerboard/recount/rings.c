// For each cut of the rows and each of the columns: tally the light colour's placements by the
// lines that they leave to the partner; then visit the heavy colour's, and add up the tallies that
// fit.
#include "engine/checkerboard/recount/recount.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  const RingUnit *unit;
  Cut cuts[2];
  uint32_t set_counts[2];
  uint16_t number[2][1 << MOST_HALF]; // of each set of the partner's rows, and of its columns
  uint32_t *tally;                    // no entry can pass 8!^2, which is below 2^31
  bool within[1 << MOST_HALF];        // see ColourSearch
  uint128 sum;
} Recount;

static void number_sets(Recount *recount, int direction) {
  const RingUnit *unit = recount->unit;
  const Axis *axis = &unit->axes[direction];
  recount->set_counts[direction] = 0;
  FOR_EACH_SET(set, axis->partner_width, axis->partner_queens) {
    if ((set & unit->settled[direction]) == unit->settled_heavy[direction])
      recount->number[direction][partner_set_at(axis, recount->cuts[direction], set)] =
          (uint16_t)recount->set_counts[direction]++;
  }
}

static uint32_t *entry_of(const Recount *recount, const Queens *queens, Colour colour) {
  uint32_t sets[2] = {half_of(queens->rows, !recount->cuts[ROWS].parity),
                      queens->column_halves[!recount->cuts[COLUMNS].parity]};
  for (int direction = ROWS; direction <= COLUMNS && colour == LIGHT; direction++)
    sets[direction] ^= low_bits(recount->unit->axes[direction].partner_width);
  return recount->tally + (size_t)recount->number[ROWS][sets[ROWS]] * recount->set_counts[COLUMNS] +
         recount->number[COLUMNS][sets[COLUMNS]];
}

static void tally_light(const Queens *queens, void *recount) {
  ++*entry_of(recount, queens, LIGHT);
}

static unsigned role_of(const Queens *queens, int anchor_parity) {
  uint32_t rows[2][2] = {{0}}, columns[2][2] = {{0}}; // by the rows' parity, and by fragment
  for (uint32_t rest = queens->rows; rest; rest &= rest - 1) {
    const int row = lowest_index(rest), column = queens->column_of[row];
    const int fragment = (row / 2 + column / 2) % 2;
    rows[row % 2][fragment] |= 1U << row / 2;
    columns[row % 2][fragment] |= 1U << column / 2;
  }
  uint32_t scores[2];
  for (int parity = EVEN; parity <= ODD; parity++) {
    const uint32_t first = fragment_score(rows[parity][0], columns[parity][0]);
    const uint32_t second = fragment_score(rows[parity][1], columns[parity][1]);
    scores[parity] = GREATER(first, second);
  }
  const uint32_t anchor = scores[anchor_parity], partner = scores[!anchor_parity];
  return anchor > partner ? 2 : anchor == partner;
}

static void add_heavy(const Queens *queens, void *context) {
  Recount *recount = context;
  const bool has_roles = rings_have_roles(&recount->unit->plan->kind);
  recount->sum += (uint128)*entry_of(recount, queens, HEAVY) *
                  (has_roles ? role_of(queens, recount->cuts[ROWS].parity) : 1);
}

// Which of the partner's columns a colour may take together. NULL if none is settled.
static const bool *sets_within(Recount *recount, Colour colour) {
  const RingUnit *unit = recount->unit;
  const Axis *axis = &unit->axes[COLUMNS];
  const uint32_t settled = partner_set_at(axis, recount->cuts[COLUMNS], unit->settled[COLUMNS]);
  const uint32_t heavy = partner_set_at(axis, recount->cuts[COLUMNS], unit->settled_heavy[COLUMNS]);
  const uint32_t ours = colour == HEAVY ? heavy : settled ^ heavy;
  const int queens =
      colour == HEAVY ? axis->partner_queens : axis->partner_width - axis->partner_queens;
  for (uint32_t set = 0; settled && set <= low_bits(axis->partner_width); set++)
    recount->within[set] = !(set & settled & ~ours) && bit_count(set | ours) <= queens;
  return settled ? recount->within : NULL;
}

// The heavy queens on the anchor's rows take its columns. The light queens on the other rows of
// that parity take columns of the partner's parity.
static void search_colour(Recount *recount, Colour colour, Poller *poller) {
  const RingUnit *unit = recount->unit;
  const Axis *axis = &unit->axes[ROWS];
  const Cut down = recount->cuts[ROWS], across = recount->cuts[COLUMNS];
  const uint32_t flip = colour == HEAVY ? 0 : UINT16_MAX, board = low_bits(axis->n);
  const uint32_t anchor_columns = lines_of(across.lines ^ flip, across.parity) & board;
  const uint32_t partner_columns = lines_of(UINT16_MAX, !across.parity) & board;
  const uint32_t settled = partner_set_at(axis, down, unit->settled[ROWS]);
  const uint32_t ours = (partner_set_at(axis, down, unit->settled_heavy[ROWS]) ^ flip) & settled;
  const int queens =
      colour == HEAVY ? axis->partner_queens : axis->partner_width - axis->partner_queens;
  ColourSearch search = {.optional_queens = queens - bit_count(ours),
                         .visit = colour == HEAVY ? add_heavy : tally_light,
                         .context = recount};
  search.within[!across.parity] = sets_within(recount, colour);
  for (int turn = 0; turn < 2 * axis->n; turn++) { // the anchor's parity first
    const int row = from_middle(axis->n, turn % axis->n);
    const uint32_t line = 1U << row / 2;
    const int queen = bit_count(down.lines & (line - 1));
    const uint32_t pin = queen < unit->pins ? 3U << (unit->pinned >> 4 * queen) % 16 * 2 : board;
    if (turn < axis->n && row % 2 == down.parity && (down.lines ^ flip) & line)
      search.rows[search.row_count++] =
          (SearchRow){row, colour == HEAVY ? anchor_columns & pin : partner_columns, false};
    if (turn >= axis->n && row % 2 != down.parity && (ours | ~settled) & line)
      search.rows[search.row_count++] =
          (SearchRow){row, colour == HEAVY ? partner_columns : anchor_columns, !(settled & line)};
  }
  colour_search(&search, poller);
}

static void recount_cuts(Recount *recount, Poller *poller) {
  const RingUnit *unit = recount->unit;
  const size_t entries = (size_t)recount->set_counts[ROWS] * recount->set_counts[COLUMNS];
  for (int i = 0; i < unit->arcs[ROWS].length; i++) {
    number_sets(recount, ROWS);
    recount->cuts[COLUMNS] = unit->arcs[COLUMNS].first;
    for (int j = 0; j < unit->arcs[COLUMNS].length && !poller->stopped; j++) {
      number_sets(recount, COLUMNS);
      memset(recount->tally, 0, entries * sizeof *recount->tally);
      search_colour(recount, LIGHT, poller);
      search_colour(recount, HEAVY, poller);
      recount->cuts[COLUMNS] = cut_next(&unit->axes[COLUMNS], recount->cuts[COLUMNS]);
    }
    recount->cuts[ROWS] = cut_next(&unit->axes[ROWS], recount->cuts[ROWS]);
  }
}

nq_status ring_recount(const RingUnit *unit, const Poll *poll, uint128 *subtotal) {
  Recount *recount = calloc(1, sizeof *recount);
  if (!recount)
    return NQ_NO_MEMORY;
  recount->unit = unit;
  for (int direction = ROWS; direction <= COLUMNS; direction++) {
    recount->cuts[direction] = unit->arcs[direction].first;
    number_sets(recount, direction);
  }
  const size_t entries = (size_t)recount->set_counts[ROWS] * recount->set_counts[COLUMNS];
  recount->tally = malloc((entries + 1) * sizeof *recount->tally);
  Poller poller = {.poll = poll,
                   .searches = 2 * unit->arcs[ROWS].length * unit->arcs[COLUMNS].length};
  if (recount->tally)
    recount_cuts(recount, &poller);
  *subtotal = recount->sum * unit->weight;
  const nq_status status = !recount->tally ? NQ_NO_MEMORY : poller.stopped ? NQ_CANCELLED : NQ_OK;
  free(recount->tally);
  free(recount);
  return status;
}
