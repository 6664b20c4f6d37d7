// A search that is free to choose its order. It always fills the row with the fewest safe squares,
// or a column that has only one, so dead ends show near the root.
//
// No order helps when k rows compete for fewer than k columns or diagonals: a search tries every
// way to seat all but one. A bipartite matching finds that out at once.
#include "engine/bitmask/look_ahead.h"

#include "base/bits.h"

enum { LINES = 2 * NQ_MAX_N };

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

// Some row must have the square.
static int row_with_square(const Remainder *rest, uint32_t square) {
  uint32_t rows = rest->rows;
  while (!(rest->safe[lowest_index(rows)] & square))
    rows &= rows - 1;
  return lowest_index(rows);
}

static bool search(const Remainder *rest) {
  if (!rest->rows)
    return true;
  uint32_t reached = 0, reached_twice = 0;
  int tightest = 0, fewest = NQ_MAX_N + 1;
  for (uint32_t rows = rest->rows; rows; rows &= rows - 1) {
    const int row = lowest_index(rows), choices = bit_count(rest->safe[row]);
    reached_twice |= reached & rest->safe[row];
    reached |= rest->safe[row];
    if (choices < fewest) {
      fewest = choices;
      tightest = row;
    }
  }
  if (reached != rest->columns)
    return false;
  const uint32_t forced = lowest_bit(reached & ~reached_twice);
  if (forced)
    return completes_with(rest, row_with_square(rest, forced), forced);
  for (uint32_t safe = rest->safe[tightest]; safe; safe &= safe - 1)
    if (completes_with(rest, tightest, lowest_bit(safe)))
      return true;
  return false;
}

bool can_complete(const Remainder *rest) {
  return has_enough_lines(rest, 0) && has_enough_lines(rest, 1) && has_enough_lines(rest, -1) &&
         search(rest);
}
