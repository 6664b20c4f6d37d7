// For each term: backtrack over the light colour's rows on the real board, and tally its placements
// by their columns; then backtrack over the heavy colour's, and add up the tallies that fit.
#include "engine/checkerboard/recount.h"

#include "base/bits.h"

#include <stdlib.h>
#include <string.h>

enum { HALF_SETS = 1 << MOST_HALF, STEPS_A_POLL = 1 << 16 };

typedef struct {
  int n;
  ColumnSets columns[2];
  // By colour (light first) and parity: whether a set of columns is part of one of the unit's sets,
  // and for a whole one, its number.
  bool within[2][2][HALF_SETS];
  uint16_t number[2][2][HALF_SETS];

  bool heavy;
  int row_count, rows[NQ_MAX_N], column_parity[NQ_MAX_N];
  uint128 sum;
  const Poll *poll;
  uint64_t steps;
  bool stopped;
  uint32_t *tally; // no entry can pass 8!^2, which is below 2^31
} Recount;

static void note_sets(Recount *recount, const Unit *unit, int parity) {
  const uint32_t all = low_bits(unit->plan->kind.width[parity]);
  unit_columns(unit, parity, &recount->columns[parity]);
  for (int heavy = 0; heavy < 2; heavy++) {
    bool *within = recount->within[heavy][parity];
    for (uint32_t i = 0; i < recount->columns[parity].count; i++) {
      const uint32_t set = recount->columns[parity].sets[i] ^ (heavy ? 0 : all);
      within[set] = true;
      recount->number[heavy][parity][set] = (uint16_t)i;
    }
    for (uint32_t set = all; set > 0; set--)
      for (uint32_t rest = set; within[set] && rest; rest &= rest - 1)
        within[set ^ lowest_bit(rest)] = true;
  }
}

static void reach_bottom(Recount *recount, const uint32_t halves[2]) {
  const uint32_t even = recount->number[recount->heavy][EVEN][halves[EVEN]];
  const uint32_t odd = recount->number[recount->heavy][ODD][halves[ODD]];
  uint32_t *entry = &recount->tally[even * recount->columns[ODD].count + odd];
  if (!recount->heavy) {
    ++*entry;
    return;
  }
  const ColumnWeight a = recount->columns[EVEN].weights[even],
                     b = recount->columns[ODD].weights[odd];
  recount->sum += (uint64_t)*entry * a.weight * b.weight * (a.tied || b.tied ? 1 : 2);
}

// Bit r + c of `sums` and bit c - r + n - 1 of `differences` mark the diagonals that are taken.
static void backtrack(Recount *recount, int depth, uint32_t halves[2], uint32_t columns,
                      uint64_t sums, uint64_t differences) {
  if (depth == recount->row_count) {
    reach_bottom(recount, halves);
    return;
  }
  if (++recount->steps % STEPS_A_POLL == 0 && poll_stop(recount->poll))
    recount->stopped = true;
  const int row = recount->rows[depth], parity = recount->column_parity[depth];
  const int upward = recount->n - 1 - row;
  const uint32_t before = halves[parity];
  uint32_t open = 0x55555555U << parity & low_bits(recount->n) &
                  ~(columns | (uint32_t)(sums >> row | differences >> upward));
  for (; open && !recount->stopped; open &= open - 1) {
    const uint64_t square = lowest_bit(open);
    halves[parity] = before | 1U << lowest_index(square) / 2;
    if (recount->within[recount->heavy][parity][halves[parity]])
      backtrack(recount, depth + 1, halves, columns | (uint32_t)square, sums | square << row,
                differences | square << upward);
  }
  halves[parity] = before;
}

static void search_colour(Recount *recount, Term term, bool heavy) {
  const int n = recount->n, colour = (term.outer_parity + !heavy) % 2; // 0 is black
  recount->heavy = heavy;
  recount->row_count = 0;
  for (int i = 0; i < n; i++) { // from the middle outwards, which prunes soonest
    const int row = i % 2 ? n / 2 - (i + 1) / 2 : n / 2 + i / 2;
    if ((term.rows >> row & 1) == heavy) {
      recount->rows[recount->row_count] = row;
      recount->column_parity[recount->row_count++] = (row + colour) % 2;
    }
  }
  backtrack(recount, 0, (uint32_t[2]){0, 0}, 0, 0, 0);
}

nq_status checkerboard_recount(const Unit *unit, const Poll *poll, uint128 *subtotal) {
  Recount *recount = calloc(1, sizeof *recount);
  if (!recount)
    return NQ_NO_MEMORY;
  recount->n = unit->plan->kind.n;
  recount->poll = poll;
  note_sets(recount, unit, EVEN);
  note_sets(recount, unit, ODD);
  const size_t entries = (size_t)recount->columns[EVEN].count * recount->columns[ODD].count;
  recount->tally = malloc((entries + 1) * sizeof *recount->tally);
  *subtotal = 0;
  for (int i = 0; recount->tally && entries && i < unit->lap.term_count && !recount->stopped; i++) {
    memset(recount->tally, 0, entries * sizeof *recount->tally);
    recount->sum = 0;
    search_colour(recount, unit->lap.terms[i], false);
    search_colour(recount, unit->lap.terms[i], true);
    *subtotal += recount->sum * unit->lap.terms[i].weight * unit->lap.weight;
  }
  const nq_status status = !recount->tally ? NQ_NO_MEMORY : recount->stopped ? NQ_CANCELLED : NQ_OK;
  free(recount->tally);
  free(recount);
  return status;
}
