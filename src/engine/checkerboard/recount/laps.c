// For each term: tally the light colour's placements by their columns; then visit the heavy
// colour's, and add up the tallies that fit.
#include "engine/checkerboard/recount/recount.h"

#include <stdlib.h>
#include <string.h>

enum { HALF_SETS = 1 << MOST_HALF };

typedef struct {
  ColumnSets columns[2];
  // By colour and parity: whether a set of columns is part of one of the unit's sets, and for a
  // whole one, its number.
  bool within[2][2][HALF_SETS];
  uint16_t number[2][2][HALF_SETS];
  uint32_t *tally; // no entry can pass 8!^2, which is below 2^31
  uint128 sum;
} Recount;

static void note_sets(Recount *recount, const LapUnit *unit, int parity) {
  const uint32_t all = low_bits(unit->plan->kind.width[parity]);
  lap_columns(unit, parity, &recount->columns[parity]);
  for (Colour colour = HEAVY; colour <= LIGHT; colour++) {
    bool *within = recount->within[colour][parity];
    for (uint32_t i = 0; i < recount->columns[parity].count; i++) {
      const uint32_t set = recount->columns[parity].sets[i] ^ (colour == HEAVY ? 0 : all);
      within[set] = true;
      recount->number[colour][parity][set] = (uint16_t)i;
    }
    for (uint32_t set = all; set > 0; set--)
      for (uint32_t rest = set; within[set] && rest; rest &= rest - 1)
        within[set ^ lowest_bit(rest)] = true;
  }
}

static void tally_light(const Queens *queens, void *context) {
  Recount *recount = context;
  const uint32_t even = recount->number[LIGHT][EVEN][queens->column_halves[EVEN]];
  const uint32_t odd = recount->number[LIGHT][ODD][queens->column_halves[ODD]];
  recount->tally[even * recount->columns[ODD].count + odd]++;
}

static void add_heavy(const Queens *queens, void *context) {
  Recount *recount = context;
  const uint32_t even = recount->number[HEAVY][EVEN][queens->column_halves[EVEN]];
  const uint32_t odd = recount->number[HEAVY][ODD][queens->column_halves[ODD]];
  const ColumnWeight a = recount->columns[EVEN].weights[even],
                     b = recount->columns[ODD].weights[odd];
  const uint64_t light = recount->tally[even * recount->columns[ODD].count + odd];
  recount->sum += light * a.weight * b.weight * (a.tied || b.tied ? 1 : 2);
}

static void search_colour(Recount *recount, int n, Term term, Colour colour, Poller *poller) {
  const int white = (term.outer_parity + (colour == LIGHT)) % 2;
  ColourSearch search = {.within = {recount->within[colour][EVEN], recount->within[colour][ODD]},
                         .visit = colour == HEAVY ? add_heavy : tally_light,
                         .context = recount};
  for (int turn = 0; turn < 2 * n; turn++) { // the even columns first, which a fine tile prunes
    const int row = from_middle(n, turn % n), parity = (row + white) % 2;
    if (parity == turn / n && (term.rows >> row & 1) == (colour == HEAVY))
      search.rows[search.row_count++] =
          (SearchRow){row, lines_of(UINT16_MAX, parity) & low_bits(n), false};
  }
  colour_search(&search, poller);
}

nq_status lap_recount(const LapUnit *unit, const Poll *poll, uint128 *subtotal) {
  Recount *recount = calloc(1, sizeof *recount);
  if (!recount)
    return NQ_NO_MEMORY;
  note_sets(recount, unit, EVEN);
  note_sets(recount, unit, ODD);
  const Lap *lap = &unit->lap;
  const size_t entries = (size_t)recount->columns[EVEN].count * recount->columns[ODD].count;
  recount->tally = malloc((entries + 1) * sizeof *recount->tally);
  Poller poller = {.poll = poll, .searches = 2 * lap->term_count};
  *subtotal = 0;
  for (int i = 0; recount->tally && entries && i < lap->term_count && !poller.stopped; i++) {
    memset(recount->tally, 0, entries * sizeof *recount->tally);
    recount->sum = 0;
    search_colour(recount, unit->plan->kind.n, lap->terms[i], LIGHT, &poller);
    search_colour(recount, unit->plan->kind.n, lap->terms[i], HEAVY, &poller);
    *subtotal += recount->sum * lap->terms[i].weight * lap->weight;
  }
  const nq_status status = !recount->tally ? NQ_NO_MEMORY : poller.stopped ? NQ_CANCELLED : NQ_OK;
  free(recount->tally);
  free(recount);
  return status;
}
