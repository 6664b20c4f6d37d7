// For each set of black rows: tally white's placements by the columns that they leave; then visit
// black's, and add up the tallies that fit.
#include "engine/checkerboard/recount/colour_search.h"
#include "engine/checkerboard/recount/recount.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  uint32_t all[2], counts[2];         // of the EVEN and the ODD columns, and of black's halves
  uint16_t number[2][1 << MOST_HALF]; // of each of those halves
  uint32_t *tally;                    // on these boards no entry comes near 2^32
  uint128 sum;
} Recount;

static uint32_t *entry_of(const Recount *recount, uint32_t even, uint32_t odd) {
  return recount->tally + (size_t)recount->number[EVEN][even] * recount->counts[ODD] +
         recount->number[ODD][odd];
}

static void tally_white(const Queens *queens, void *context) {
  const Recount *recount = context;
  ++*entry_of(recount, queens->column_halves[EVEN] ^ recount->all[EVEN],
              queens->column_halves[ODD] ^ recount->all[ODD]);
}

static void add_black(const Queens *queens, void *context) {
  Recount *recount = context;
  recount->sum += *entry_of(recount, queens->column_halves[EVEN], queens->column_halves[ODD]);
}

static void search_shade(Recount *recount, const Constraints *board, uint32_t black_rows,
                         Shade shade, SearchProgress *progress) {
  ColourSearch search = {.visit = shade == BLACK ? add_black : tally_white, .context = recount};
  for (int turn = 0; turn < board->n; turn++) {
    const int row = row_from_middle(board->n, turn);
    if ((black_rows >> row & 1) == (shade == BLACK))
      search.rows[search.row_count++] = (SearchRow){row, squares_of(board, row, shade), false};
  }
  colour_search(&search, progress);
}

nq_status row_sets_recount(const Constraints *board, const RowSetUnit *unit, const Poll *poll,
                           uint128 *subtotal) {
  Recount *recount = calloc(1, sizeof *recount);
  if (!recount)
    return NQ_NO_MEMORY;
  for (int parity = EVEN; parity <= ODD; parity++) {
    const int width = (board->n + 1 - parity) / 2;
    recount->all[parity] = low_bits(width);
    FOR_EACH_SET(set, width, unit->group->queens[parity]) {
      recount->number[parity][set] = (uint16_t)recount->counts[parity]++;
    }
  }
  const size_t entries = (size_t)recount->counts[EVEN] * recount->counts[ODD];
  recount->tally = malloc((entries + 1) * sizeof *recount->tally);
  SearchProgress progress = {.poll = poll, .share_a_search = 0.5 / unit->count};
  for (uint32_t i = 0; recount->tally && i < unit->count && !progress.stopped; i++) {
    memset(recount->tally, 0, entries * sizeof *recount->tally);
    search_shade(recount, board, unit->black_rows[i], WHITE, &progress);
    search_shade(recount, board, unit->black_rows[i], BLACK, &progress);
  }
  *subtotal = recount->sum;
  const nq_status status = !recount->tally ? NQ_NO_MEMORY : progress.stopped ? NQ_CANCELLED : NQ_OK;
  free(recount->tally);
  free(recount);
  return status;
}
