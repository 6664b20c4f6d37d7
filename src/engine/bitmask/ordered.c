// Lexicographic order forces the search to go row by row, left to right, which is a poor way to
// find out that a prefix is hopeless: on a large board it can spend hours under one. So while many
// rows are left, it enters a square only after a look ahead has shown that a solution lies there.
#include "engine/bitmask/ordered.h"

#include "base/bits.h"
#include "engine/bitmask/look_ahead.h"

enum { PLAIN_ROWS = 10 }; // with no more rows than this left, searching is cheaper than looking

typedef struct {
  const Constraints *board;
  nq_solution_fn on_solution;
  void *context;
  uint32_t all_columns;
  int columns[NQ_MAX_N];
} Search;

// The squares of one row that the queens above it attack.
typedef struct {
  uint32_t downward, leftward, rightward;
} Attacks;

static Attacks a_row_down(Attacks attacks, uint32_t queen) {
  return (Attacks){attacks.downward | queen, (attacks.leftward | queen) >> 1,
                   (attacks.rightward | queen) << 1};
}

static uint32_t safe_squares(const Constraints *board, int row, Attacks attacks) {
  return board->allowed[row] & ~(attacks.downward | attacks.leftward | attacks.rightward);
}

static bool is_promising(const Search *search, int first_row, Attacks attacks) {
  const Constraints *board = search->board;
  Remainder rest = {.columns = search->all_columns & ~attacks.downward};
  for (int row = first_row; row < board->n; row++, attacks = a_row_down(attacks, 0)) {
    rest.rows |= 1U << row;
    rest.safe[row] = safe_squares(board, row, attacks);
  }
  return can_complete(&rest);
}

// Tries each of the `safe` squares of `row`. Returns false once the caller has had enough.
static bool fill_from(Search *search, int row, Attacks attacks, uint32_t safe) {
  const Constraints *board = search->board;
  const int rows_left = board->n - row;
  if (rows_left > PLAIN_ROWS && !is_promising(search, row, attacks))
    return true;
  for (; safe; safe &= safe - 1) {
    search->columns[row] = lowest_index(safe) + 1;
    if (rows_left == 1) // one column is left, so this is the only square
      return !search->on_solution(search->columns, board->n, search->context);
    const Attacks below = a_row_down(attacks, lowest_bit(safe));
    const uint32_t safe_below = safe_squares(board, row + 1, below);
    if (safe_below && !fill_from(search, row + 1, below, safe_below))
      return false;
  }
  return true;
}

void ordered_search(const Constraints *board, nq_solution_fn on_solution, void *context) {
  Search search = {.board = board,
                   .on_solution = on_solution,
                   .context = context,
                   .all_columns = low_bits(board->n)};
  if (board->n > 0)
    fill_from(&search, 0, (Attacks){0}, board->allowed[0]);
  else
    on_solution(search.columns, 0, context);
}
