#include "engine/checkerboard/row_sets/count.h"

void column_choices(const Constraints *board, Choices columns[2]) {
  uint32_t with[2] = {0, 0};
  for (int row = 0; row < board->n; row++)
    for (Shade shade = BLACK; shade <= WHITE; shade++)
      with[shade] |= squares_of(board, row, shade);
  for (int parity = EVEN; parity <= ODD; parity++)
    columns[parity] = choices_of(with[BLACK], with[WHITE], board->n, parity);
}

RowSetCounter *row_set_counter_open(const Constraints *board, const Tuning *tuning) {
  RowSetCounter *counter = allocate_lines(sizeof *counter);
  if (!counter)
    return NULL;
  counter->settings = settings_for(tuning);
  counter->profile = (Profile){0};
  counter->sampling = WHOLE_UNIT;
  counter->board = board;
  counter->black_queens = -1;
  counter->factors = (Factors){0};
  column_choices(board, counter->columns);
  dense_start(&counter->dense, &counter->settings, &counter->profile, &counter->sampling);
  return counter;
}

void row_set_counter_close(RowSetCounter *counter) {
  dense_release(&counter->dense);
  buffer_release(&counter->factors.entries);
  free(counter);
}

// Black has as many columns of each parity as rows. A white cell is the complement of a black one.
static void list_cells(RowSetCounter *counter, uint32_t black_rows) {
  counter->black_queens = bit_count(black_rows);
  dense_release(&counter->dense); // the memory bound holds for one group at a time
  buffer_release(&counter->factors.entries);
  for (int parity = EVEN; parity <= ODD; parity++) {
    const int size = bit_count(half_of(black_rows, parity));
    Cells *black = &counter->cells[BLACK][parity], *white = &counter->cells[WHITE][parity];
    black->width = white->width = (counter->board->n + 1 - parity) / 2;
    black->count = white->count = choices_count(counter->columns[parity], size);
    black->sliding = white->sliding = 0;
    for (uint32_t cell = 0; cell < black->count; cell++) {
      black->sets[cell] = (uint16_t)choices_half(counter->columns[parity], size, cell);
      white->sets[cell] = (uint16_t)(black->sets[cell] ^ low_bits(black->width));
    }
  }
}

nq_status row_set_join(RowSetCounter *counter, uint32_t black_rows, Shade shade, const Poll *poll,
                       Tally *tally) {
  const Constraints *board = counter->board;
  const uint32_t rows = shade == BLACK ? black_rows : ~black_rows & low_bits(board->n);
  SmallBoard boards[2];
  for (int parity = EVEN; parity <= ODD; parity++) {
    const int column_parity = (parity + (int)shade) % 2;
    const uint32_t half = half_of(rows, parity);
    boards[parity] =
        (SmallBoard){.rows = half, .cells = &counter->cells[shade][column_parity], .name = half};
    int queen = 0;
    for (uint32_t rest = half; rest; rest &= rest - 1)
      boards[parity].barred[queen++] =
          (uint16_t)~half_of(board->allowed[2 * lowest_index(rest) + parity], column_parity);
  }
  const Alignment alignment = {shade == BLACK, -(shade == WHITE), false};
  profile_skip(&counter->profile);
  return dense_count(&counter->dense, (Colour)shade, boards, alignment, poll, tally);
}

// The shade with fewer queens goes first, since it is the cheaper and may leave nothing to do.
nq_status row_set_count(RowSetCounter *counter, uint32_t black_rows, const Poll *poll,
                        uint128 *sum) {
  if (counter->black_queens != bit_count(black_rows))
    list_cells(counter, black_rows);
  const Shade first = 2 * counter->black_queens > counter->board->n ? WHITE : BLACK;
  Factors *factors = &counter->factors;
  factors->length = counter->cells[first][first].count;
  factors->rows = counter->cells[first][!first].count;
  Tally tally = {.is_zero = true};
  nq_status status = factors->rows && factors->length
                         ? row_set_join(counter, black_rows, first, poll, &tally)
                         : NQ_OK;
  if (status || tally.is_zero)
    return status;
  if (!factors_fill(factors, &tally))
    return NQ_NO_MEMORY;
  profile_charge(&counter->profile, (Colour)first, PHASE_TALLIES);
  status = row_set_join(counter, black_rows, (Shade)!first, poll, &tally);
  if (!status)
    add_products(factors, &tally, sum);
  profile_charge(&counter->profile, (Colour)first, PHASE_TALLIES);
  return status;
}

nq_status row_set_count_unit(RowSetCounter *counter, const RowSetUnit *unit, const Poll *poll,
                             Yield *yield) {
  const Class *kind = &unit->group->kind;
  nq_status status = NQ_OK;
  for (uint32_t i = 0; i < unit->count && !status; i++) {
    const uint32_t black = unit->black_rows[i];
    const uint32_t heavy = bit_count(black) == kind->heavy ? black : black ^ low_bits(kind->n);
    if (sampling_takes(&counter->sampling, STEP_TABLES) && !rows_are_hopeless(kind, heavy))
      status = row_set_count(counter, black, poll, &yield->counts.value[0]);
    poll_share(poll, (i + 1.0) / unit->count);
  }
  yield->nodes = (uint64_t)unit->count *
                 choices_count(counter->columns[EVEN], unit->group->queens[EVEN]) *
                 choices_count(counter->columns[ODD], unit->group->queens[ODD]);
  return status;
}
