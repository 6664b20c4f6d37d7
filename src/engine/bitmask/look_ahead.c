// A search that is free to choose its order. It always fills the row or column with the fewest safe
// squares, so dead ends show near the root.
//
// No order helps when k rows compete for fewer than k columns or diagonals: a search tries every
// way to seat all but one. A bipartite matching finds that out at once.
#include "engine/bitmask/look_ahead.h"

#include "base/bits.h"

enum { LINES = 2 * NQ_MAX_N, COUNTED_SQUARES = 4 };

typedef struct {
  uint64_t wanted[NQ_MAX_N]; // the lines that each row can use
  int holder[LINES];
  uint64_t held, tried;
} Matching;

// Gives `row` a line, moving other rows along if need be.
static bool find_line(Matching *matching, int row) {
  for (uint64_t lines; (lines = matching->wanted[row] & ~matching->tried);) {
    const uint64_t vacant = lines & ~matching->held;
    const int line = lowest_index(vacant ? vacant : lines);
    matching->tried |= UINT64_C(1) << line;
    if (vacant || find_line(matching, matching->holder[line])) {
      matching->held |= UINT64_C(1) << line;
      matching->holder[line] = row;
      return true;
    }
  }
  return false;
}

// Whether each row can have a line of its own: a column for slope 0, a diagonal for 1 and -1.
static bool has_enough_lines(const Remainder *rest, int slope) {
  Matching matching = {0};
  for (uint32_t rows = rest->rows; rows; rows &= rows - 1) {
    const int row = lowest_index(rows);
    matching.wanted[row] = (uint64_t)rest->safe[row] << (slope * row + (slope < 0 ? NQ_MAX_N : 0));
    matching.tried = 0;
    if (!find_line(&matching, row))
      return false;
  }
  return true;
}

static bool search(const Remainder *rest);

static bool completes_with(const Remainder *rest, int queen_row, uint32_t queen) {
  Remainder next = {.rows = rest->rows & ~(1U << queen_row), .columns = rest->columns & ~queen};
  for (uint32_t rows = next.rows; rows; rows &= rows - 1) {
    const int row = lowest_index(rows), distance = GREATER(row - queen_row, queen_row - row);
    next.safe[row] = rest->safe[row] & ~(queen | queen << distance | queen >> distance);
    if (!next.safe[row])
      return false;
  }
  return search(&next);
}

static bool fill_row(const Remainder *rest, int row) {
  for (uint32_t safe = rest->safe[row]; safe; safe &= safe - 1)
    if (completes_with(rest, row, lowest_bit(safe)))
      return true;
  return false;
}

static bool fill_column(const Remainder *rest, uint32_t column) {
  for (uint32_t rows = rest->rows; rows; rows &= rows - 1)
    if (rest->safe[lowest_index(rows)] & column && completes_with(rest, lowest_index(rows), column))
      return true;
  return false;
}

static bool search(const Remainder *rest) {
  if (!rest->rows)
    return true;
  uint32_t more_than[COUNTED_SQUARES] = {0}; // entry k: the columns with over k safe squares
  int tightest = 0, fewest = NQ_MAX_N + 1;
  for (uint32_t rows = rest->rows; rows; rows &= rows - 1) {
    const int row = lowest_index(rows), choices = bit_count(rest->safe[row]);
    for (int k = COUNTED_SQUARES - 1; k > 0; k--)
      more_than[k] |= more_than[k - 1] & rest->safe[row];
    more_than[0] |= rest->safe[row];
    if (choices < fewest) {
      fewest = choices;
      tightest = row;
    }
  }
  for (int k = 0; k < LESSER(fewest, COUNTED_SQUARES); k++)
    if (more_than[k] != rest->columns)
      return fill_column(rest, lowest_bit(rest->columns & ~more_than[k]));
  return fill_row(rest, tightest);
}

bool can_complete(const Remainder *rest) {
  return has_enough_lines(rest, 0) && has_enough_lines(rest, 1) && has_enough_lines(rest, -1) &&
         search(rest);
}
