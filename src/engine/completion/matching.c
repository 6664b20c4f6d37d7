// No order of search helps when k rows compete for fewer than k columns or diagonals: it tries
// every way to seat all but one. A bipartite matching finds that out at once.
#include "base/bits.h"
#include "base/counts.h"
#include "engine/completion/completion.h"

typedef struct {
  uint128 wanted[NQ_MAX_PUZZLE_N]; // the lines that each row can use
  uint128 held, tried;
  int holder[2 * NQ_MAX_PUZZLE_N];
} Matching;

static int lowest_line(uint128 lines) {
  return (uint64_t)lines ? lowest_index((uint64_t)lines)
                         : 64 + lowest_index((uint64_t)(lines >> 64));
}

// Gives `row` a line, moving other rows along if need be.
static bool find_line(Matching *matching, int row) {
  for (uint128 lines; (lines = matching->wanted[row] & ~matching->tried);) {
    const uint128 vacant = lines & ~matching->held;
    const int line = lowest_line(vacant ? vacant : lines);
    matching->tried |= (uint128)1 << line;
    if (vacant || find_line(matching, matching->holder[line])) {
      matching->held |= (uint128)1 << line;
      matching->holder[line] = row;
      return true;
    }
  }
  return false;
}

// Whether each row can have a line of its own: a column for slope 0, a diagonal for 1 and -1.
static bool has_enough_lines(int n, const uint64_t open[], int slope) {
  Matching matching = {0};
  for (int row = 0; row < n; row++) {
    matching.wanted[row] = (uint128)open[row] << (slope * row + (slope < 0 ? NQ_MAX_PUZZLE_N : 0));
    matching.tried = 0;
    if (!find_line(&matching, row))
      return false;
  }
  return true;
}

bool plainly_unsolvable(int n, const uint64_t open[]) {
  return !has_enough_lines(n, open, 0) || !has_enough_lines(n, open, 1) ||
         !has_enough_lines(n, open, -1);
}
