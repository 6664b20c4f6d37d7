#include "engine/checkerboard/row_sets/units.h"

Choices choices_of(uint32_t with_black, uint32_t with_white, int n, int parity) {
  return (Choices){half_of(with_black & ~with_white, parity),
                   half_of(with_black & with_white, parity),
                   half_of(low_bits(n) & ~(with_black | with_white), parity) != 0};
}

uint32_t choices_count(Choices choices, int size) {
  return choices.blocked ? 0 : binomial(bit_count(choices.open), size - bit_count(choices.black));
}

// The highest open line is taken if the halves without it are too few to reach the rank.
uint32_t choices_half(Choices choices, int size, uint32_t rank) {
  uint32_t half = choices.black;
  for (uint32_t open = choices.open; open;) {
    const uint32_t line = 1U << highest_index(open);
    open ^= line;
    const uint32_t without = binomial(bit_count(open), size - bit_count(half));
    if (rank >= without) {
      rank -= without;
      half |= line;
    }
  }
  return half;
}

void row_set_index_make(const Constraints *board, RowSetIndex *index) {
  const int n = board->n;
  uint32_t with[2] = {0, 0};
  for (int row = 0; row < n; row++)
    for (Shade shade = BLACK; shade <= WHITE; shade++)
      with[shade] |= (uint32_t)(squares_of(board, row, shade) != 0) << row;
  *index = (RowSetIndex){.rows = {choices_of(with[BLACK], with[WHITE], n, EVEN),
                                  choices_of(with[BLACK], with[WHITE], n, ODD)},
                         .run_length = n <= 22   ? LONGEST_ROW_SET_RUN
                                       : n <= 24 ? 16
                                       : n <= 26 ? 4
                                                 : 1};
  for (int odd = 0; odd <= n / 2; odd++) {
    RowSetGroup group = {.queens = {odd + n % 2, odd}, .first_unit = index->units};
    const int black = 2 * odd + n % 2;
    for (int parity = EVEN; parity <= ODD; parity++)
      group.halves[parity] = choices_count(index->rows[parity], group.queens[parity]);
    group.runs = (uint32_t)divide_up(group.halves[ODD], index->run_length);
    group.end_unit = group.first_unit + (uint64_t)group.halves[EVEN] * group.runs;
    if (group.end_unit > group.first_unit &&
        class_make(n, GREATER(black, n - black), &group.kind)) {
      index->groups[index->group_count++] = group;
      index->units = group.end_unit;
    }
  }
}

const RowSetGroup *row_set_group_of(const RowSetIndex *index, uint64_t unit) {
  const RowSetGroup *group = index->groups;
  while (unit >= group->end_unit)
    group++;
  return group;
}

RowSetUnit row_set_unit_of(const RowSetIndex *index, uint64_t unit) {
  const RowSetGroup *group = row_set_group_of(index, unit);
  const uint32_t place = (uint32_t)(unit - group->first_unit);
  const uint32_t even = choices_half(index->rows[EVEN], group->queens[EVEN], place / group->runs);
  const uint32_t first = place % group->runs * index->run_length;
  RowSetUnit found = {.group = group,
                      .count = LESSER(index->run_length, group->halves[ODD] - first)};
  for (uint32_t i = 0; i < found.count; i++)
    found.black_rows[i] =
        lines_of(even, EVEN) |
        lines_of(choices_half(index->rows[ODD], group->queens[ODD], first + i), ODD);
  return found;
}
