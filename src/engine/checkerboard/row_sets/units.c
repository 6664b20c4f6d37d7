#include "engine/checkerboard/row_sets/units.h"

#include "board/board.h"

// From the lines that have an allowed square of each shade.
static Choices choices_of(const uint32_t with[2], int n, int parity) {
  return (Choices){half_of(with[BLACK] & ~with[WHITE], parity),
                   half_of(with[BLACK] & with[WHITE], parity),
                   half_of(low_bits(n) & ~(with[BLACK] | with[WHITE]), parity) != 0};
}

void line_choices(const Constraints *board, bool of_rows, Choices choices[2]) {
  uint32_t with[2] = {0, 0};
  for (int row = 0; row < board->n; row++) {
    for (Shade shade = BLACK; shade <= WHITE; shade++) {
      const uint32_t squares = squares_of(board, row, shade);
      with[shade] |= of_rows ? (uint32_t)(squares != 0) << row : squares;
    }
  }
  for (int parity = EVEN; parity <= ODD; parity++)
    choices[parity] = choices_of(with, board->n, parity);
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

// A run is as many times longer as a row set has images, so that it keeps as many.
static void list_groups(const Constraints *board, RowSetIndex *index) {
  const int n = index->n = board->n;
  line_choices(board, true, index->rows);
  index->run_length = (uint32_t)index->symmetry_count * (n <= 22   ? 64
                                                         : n <= 24 ? 16
                                                         : n <= 26 ? 4
                                                                   : 1);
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

// A flip loses the first row. On an odd board the mirror moves no row set, and so the half turn
// moves each as the flip does.
void row_set_index_make(const Task *task, int version, RowSetIndex *index) {
  *index =
      (RowSetIndex){.symmetry_count = 1, .by_first_column = task->goal == GOAL_BY_FIRST_COLUMN};
  for (int symmetry = 1; version >= 2 && symmetry < TRANSPOSE; symmetry++) {
    const bool flips = symmetry & FLIP_ROWS;
    const bool is_new = task->board.n % 2 == 0 || (flips && index->symmetry_count == 1);
    if (is_new && !(flips && index->by_first_column) && is_own_image(&task->board, symmetry))
      index->symmetries[index->symmetry_count++] = symmetry;
  }
  list_groups(&task->board, index);
}

// A single reflection of an even board swaps the shades.
static uint32_t image_of(uint32_t black_rows, int n, int symmetry) {
  const uint32_t rows = symmetry & FLIP_ROWS ? reverse_bits(black_rows, n) : black_rows;
  const bool swaps = n % 2 == 0 && (symmetry == FLIP_ROWS || symmetry == FLIP_COLUMNS);
  return swaps ? rows ^ low_bits(n) : rows;
}

// The image that stands for the others is the least by a hash, so that every run keeps its share.
static uint32_t weight_of(const RowSetIndex *index, uint32_t black_rows) {
  const uint32_t golden_ratio = 2654435769;
  uint32_t same = 1;
  for (int i = 1; i < index->symmetry_count; i++) {
    const uint32_t image = image_of(black_rows, index->n, index->symmetries[i]);
    if (image * golden_ratio < black_rows * golden_ratio)
      return 0;
    same += image == black_rows;
  }
  return (uint32_t)index->symmetry_count / same;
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
  const uint32_t end = LESSER(first + index->run_length, group->halves[ODD]);
  RowSetUnit found = {.group = group, .by_first_column = index->by_first_column};
  for (uint32_t rank = first; rank < end; rank++) {
    const uint32_t odd = choices_half(index->rows[ODD], group->queens[ODD], rank);
    const uint32_t black_rows = lines_of(even, EVEN) | lines_of(odd, ODD);
    found.black_rows[found.count] = black_rows;
    found.weights[found.count] = weight_of(index, black_rows);
    found.count += found.weights[found.count] > 0;
  }
  return found;
}
