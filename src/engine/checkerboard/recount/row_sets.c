// For each set of black rows: tally the placements of the shade that lacks the first row, by the
// columns that they leave; then visit the other's, and add up the tallies that fit.
#include "engine/checkerboard/recount/recount.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  uint32_t counts[2];                 // of black's halves of the EVEN and the ODD columns
  uint16_t number[2][1 << MOST_HALF]; // of each of those halves
  uint32_t *tally;                    // on these boards no entry comes near 2^32
  uint32_t flips[2];                  // that make black's halves of the searched shade's
  uint128 by_first_column[NQ_MAX_N];
} Recount;

static uint32_t *entry_of(const Recount *recount, const Queens *queens) {
  const uint32_t even = queens->column_halves[EVEN] ^ recount->flips[EVEN];
  const uint32_t odd = queens->column_halves[ODD] ^ recount->flips[ODD];
  return recount->tally + (size_t)recount->number[EVEN][even] * recount->counts[ODD] +
         recount->number[ODD][odd];
}

static void tally_placement(const Queens *queens, void *context) {
  ++*entry_of(context, queens);
}

static void add_completions(const Queens *queens, void *context) {
  Recount *recount = context;
  recount->by_first_column[queens->column_of[0]] += *entry_of(recount, queens);
}

static void search_shade(Recount *recount, const Constraints *board, uint32_t black_rows,
                         bool has_first_row, Poller *poller) {
  const Shade shade = (black_rows & 1) == has_first_row ? BLACK : WHITE;
  for (int parity = EVEN; parity <= ODD; parity++)
    recount->flips[parity] = shade == WHITE ? low_bits((board->n + 1 - parity) / 2) : 0;
  ColourSearch search = {.visit = has_first_row ? add_completions : tally_placement,
                         .context = recount};
  for (int turn = 0; turn < board->n; turn++) {
    const int row = from_middle(board->n, turn);
    if ((black_rows >> row & 1) == (shade == BLACK))
      search.rows[search.row_count++] = (SearchRow){row, squares_of(board, row, shade), false};
  }
  colour_search(&search, poller);
}

nq_status row_sets_recount(const Constraints *board, const RowSetUnit *unit, const Poll *poll,
                           Counts *counts) {
  Recount *recount = calloc(1, sizeof *recount);
  if (!recount)
    return NQ_NO_MEMORY;
  for (int parity = EVEN; parity <= ODD; parity++) {
    const int width = (board->n + 1 - parity) / 2;
    FOR_EACH_SET(set, width, unit->group->queens[parity]) {
      recount->number[parity][set] = (uint16_t)recount->counts[parity]++;
    }
  }
  const size_t entries = (size_t)recount->counts[EVEN] * recount->counts[ODD];
  recount->tally = malloc((entries + 1) * sizeof *recount->tally);
  Poller poller = {.poll = poll, .searches = 2 * (int)unit->count};
  for (uint32_t i = 0; recount->tally && i < unit->count && !poller.stopped; i++) {
    memset(recount->tally, 0, entries * sizeof *recount->tally);
    search_shade(recount, board, unit->black_rows[i], false, &poller);
    search_shade(recount, board, unit->black_rows[i], true, &poller);
    for (int column = 0; column < board->n; column++) {
      // A row set's only image by first column is its mirror image.
      for (uint32_t image = 0; image < unit->weights[i]; image++)
        counts->value[!unit->by_first_column ? 0
                      : image                ? board->n - 1 - column
                                             : column] += recount->by_first_column[column];
      recount->by_first_column[column] = 0;
    }
  }
  const nq_status status = !recount->tally ? NQ_NO_MEMORY : poller.stopped ? NQ_CANCELLED : NQ_OK;
  free(recount->tally);
  free(recount);
  return status;
}
