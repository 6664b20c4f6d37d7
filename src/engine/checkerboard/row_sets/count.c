#include "engine/checkerboard/row_sets/count.h"

#include "board/board.h"

RowSetCounter *row_set_counter_open(const Constraints *board, const Tuning *tuning) {
  RowSetCounter *counter = calloc(1, sizeof *counter);
  if (!counter)
    return NULL;
  counter->board = board;
  counter->mirrored = is_own_image(board, FLIP_COLUMNS);
  counter->black_queens = -1;
  line_choices(board, false, counter->columns);
  dense_start(&counter->dense, tuning);
  counter->dense.may_scatter = !tuning->varied; // so a rerun tests a count that did
  return counter;
}

void row_set_counter_close(void *workspace) {
  RowSetCounter *counter = workspace;
  dense_release(&counter->dense);
  buffer_release(&counter->factors.entries);
  free(counter);
}

// Black has as many columns of each parity as rows. A white cell is the complement of a black one.
// On a mirrored odd board a set of columns counts as its reflection does, so the second shade's
// stream has only the lesser of the two.
static void list_cells(RowSetCounter *counter, uint32_t black_rows, Shade second) {
  const int n = counter->board->n;
  counter->black_queens = bit_count(black_rows);
  counter->second = second;
  dense_release(&counter->dense); // the memory bound holds for one group at a time
  buffer_release(&counter->factors.entries);
  const bool lopsided = abs(2 * counter->black_queens - n) >= SCATTERED_LEAD;
  counter->dense.scatters[BLACK] = counter->dense.scatters[WHITE] =
      lopsided && counter->dense.may_scatter;
  for (int parity = EVEN; parity <= ODD; parity++) {
    const int size = bit_count(half_of(black_rows, parity)), width = (n + 1 - parity) / 2;
    const bool streamed = parity != (int)second, halved = streamed && counter->mirrored && n % 2;
    Cells *black = &counter->cells[BLACK][parity], *white = &counter->cells[WHITE][parity];
    black->width = white->width = width;
    black->count = white->count = black->sliding = white->sliding = 0;
    for (uint32_t rank = 0; rank < choices_count(counter->columns[parity], size); rank++) {
      const uint32_t set = choices_half(counter->columns[parity], size, rank);
      const uint32_t image = halved ? reverse_bits(set, width) : set;
      if (image < set)
        continue;
      if (streamed)
        counter->factors.weights[black->count] = image == set ? 1 : 2;
      black->sets[black->count++] = (uint16_t)set;
      white->sets[white->count++] = (uint16_t)(set ^ low_bits(width));
    }
  }
  counter->factors.rows = counter->cells[second][second].count;
  counter->factors.length = counter->cells[second][!second].count;
}

nq_status row_set_join(RowSetCounter *counter, uint32_t black_rows, Shade shade,
                       uint32_t first_queen, const Poll *poll, Tally *tally) {
  const Constraints *board = counter->board;
  const Cells *all = &counter->cells[shade][shade], *streamed = &counter->cells[shade][!shade];
  Cells *fixed = &counter->fixed_cells;
  fixed->width = all->width;
  fixed->count = fixed->sliding = 0;
  for (uint32_t cell = 0; cell < all->count; cell++)
    if (!(first_queen & ~all->sets[cell]))
      fixed->sets[fixed->count++] = all->sets[cell];
  *tally = (Tally){.is_zero = true};
  if (fixed->count == 0 || streamed->count == 0)
    return NQ_OK;
  const uint32_t rows = shade == BLACK ? black_rows : ~black_rows & low_bits(board->n);
  SmallBoard boards[2];
  for (int parity = EVEN; parity <= ODD; parity++) {
    const uint32_t half = half_of(rows, parity);
    boards[parity] =
        (SmallBoard){.rows = half, .cells = parity == EVEN ? fixed : streamed, .name = half};
    int queen = 0;
    for (uint32_t rest = half; rest; rest &= rest - 1)
      boards[parity].barred[queen++] = (uint16_t)~half_of(
          board->allowed[2 * lowest_index(rest) + parity], (parity + (int)shade) % 2);
  }
  if (first_queen) { // each of her columns has a fixed list, and all meet the same stream
    boards[FIXED].barred[0] |= (uint16_t)~first_queen;
    boards[FIXED].name |= (uint64_t)first_queen << MOST_HALF;
  }
  counter->dense.list_room[shade][FIXED] = first_queen ? all->width : 1;
  const Alignment alignment = {shade == BLACK, -(shade == WHITE), false};
  profile_skip(&counter->dense.profile);
  return dense_count(&counter->dense, (Colour)shade, boards, alignment, poll, tally);
}

static nq_status add_second_shade(RowSetCounter *counter, uint32_t black_rows, uint32_t first_queen,
                                  const Poll *poll, uint128 *sum) {
  const Shade shade = counter->second;
  const Cells *all = &counter->cells[shade][shade];
  Tally tally;
  const nq_status status = row_set_join(counter, black_rows, shade, first_queen, poll, &tally);
  for (uint32_t row = 0, cell = 0; row < all->count && !status && !tally.is_zero; row++)
    if (!(first_queen & ~all->sets[row]))
      add_products(&counter->factors, row, &tally, cell++, sum);
  profile_charge(&counter->dense.profile, (Colour)shade, PHASE_TALLIES);
  return status;
}

// For a total, the shade with fewer queens goes first, since it is the cheaper and may leave
// nothing to do. By first column, the shade that has the first row goes second.
static nq_status add_row_set(RowSetCounter *counter, const RowSetUnit *unit, uint32_t i,
                             const Poll *poll, Counts *counts) {
  const int n = counter->board->n;
  const uint32_t black_rows = unit->black_rows[i];
  const bool black_is_second =
      unit->by_first_column ? black_rows & 1 : 2 * bit_count(black_rows) > n;
  const Shade second = black_is_second ? BLACK : WHITE, first = (Shade)!second;
  if (counter->black_queens != bit_count(black_rows) || counter->second != second)
    list_cells(counter, black_rows, second);
  Tally tally;
  nq_status status = row_set_join(counter, black_rows, first, 0, poll, &tally);
  if (status || tally.is_zero)
    return status;
  if (!factors_fill(&counter->factors, &tally, unit->weights[i]))
    return NQ_NO_MEMORY;
  profile_charge(&counter->dense.profile, (Colour)first, PHASE_TALLIES);
  if (!unit->by_first_column)
    return add_second_shade(counter, black_rows, 0, poll, &counts->value[0]);
  for (int column = (int)second; column < n && !status; column += 2)
    status = add_second_shade(counter, black_rows, 1U << column / 2, poll, &counts->value[column]);
  return status;
}

nq_status row_set_count_unit(RowSetCounter *counter, const RowSetUnit *unit, const Poll *poll,
                             Yield *yield) {
  const Class *kind = &unit->group->kind;
  nq_status status = NQ_OK;
  for (uint32_t i = 0; i < unit->count && !status; i++) {
    const uint32_t black = unit->black_rows[i];
    const uint32_t heavy = bit_count(black) == kind->heavy ? black : black ^ low_bits(kind->n);
    if (sampling_takes(&counter->dense.sampling, STEP_TABLES) && !rows_are_hopeless(kind, heavy))
      status = add_row_set(counter, unit, i, poll, &yield->counts);
    poll_share(poll, (i + 1.0) / unit->count);
  }
  // What was weighted for a mirror image belongs half to the opposite column.
  uint128 *left = yield->counts.value, *right = left + kind->n - 1;
  for (; unit->by_first_column && counter->mirrored && left < right; left++, right--)
    *left = *right = (*left + *right) / 2;
  yield->nodes = (uint64_t)unit->count *
                 choices_count(counter->columns[EVEN], unit->group->queens[EVEN]) *
                 choices_count(counter->columns[ODD], unit->group->queens[ODD]);
  return status;
}
