// Every row and every column needs a queen, so the search may fill any of them next. It takes the
// one with the fewest open squares, favouring those that have often run out of them, so dead ends
// show near the root.
//
// An unlucky first choice can still cost hours. So the search gives up after a budget of steps, and
// starts again with four times the budget, other choices, and what it has learnt of the tight
// lines. It stays complete, since the budget grows without bound.
#include "base/random.h"
#include "board/attack.h"
#include "engine/completion/completion.h"

enum { ROWS, COLUMNS, FIRST_BUDGET = 256, FIRST_WEIGHT = 64 };

// The board both ways round: bit c of open[ROWS][r] is bit r of open[COLUMNS][c].
typedef struct {
  uint64_t unfilled[2], open[2][NQ_MAX_PUZZLE_N];
} Remainder;

typedef struct {
  Poller *poller;
  int *columns;
  uint64_t budget, seed;
  uint64_t dead_ends[2][NQ_MAX_PUZZLE_N];
} BoardSearch;

typedef struct {
  int way, line;
} Choice;

// The default build has no instruction for this, and the compiler's routine is a call.
static uint64_t count_squares(uint64_t squares) {
  return count_bits_by_byte(squares) * UINT64_C(0x0101010101010101) >> 56;
}

// The queen is given as {row, column}. False if she leaves some line without a square.
static bool place(BoardSearch *search, const Remainder *rest, const int queen[2], Remainder *next) {
  for (int way = ROWS; way <= COLUMNS; way++) {
    const uint64_t square = UINT64_C(1) << queen[!way];
    next->unfilled[way] = rest->unfilled[way] & ~(UINT64_C(1) << queen[way]);
    for (uint64_t lines = next->unfilled[way]; lines; lines &= lines - 1) {
      const int line = lowest_index(lines),
                distance = GREATER(line - queen[way], queen[way] - line);
      next->open[way][line] =
          rest->open[way][line] & ~attacked_in_row(RULE_QUEEN, NQ_MAX_PUZZLE_N, square, distance);
      if (!next->open[way][line]) {
        search->dead_ends[way][line]++;
        return false;
      }
    }
  }
  return true;
}

static Choice tightest_line(const BoardSearch *search, const Remainder *rest) {
  Choice best = {0};
  uint64_t best_squares = 1, best_weight = 0;
  for (int way = ROWS; way <= COLUMNS; way++) {
    for (uint64_t lines = rest->unfilled[way]; lines; lines &= lines - 1) {
      const int line = lowest_index(lines);
      const uint64_t squares = count_squares(rest->open[way][line]);
      const uint64_t weight = FIRST_WEIGHT + search->dead_ends[way][line];
      if (squares == 1)
        return (Choice){way, line};
      if (squares * best_weight < best_squares * weight) {
        best = (Choice){way, line};
        best_squares = squares;
        best_weight = weight;
      }
    }
  }
  return best;
}

static bool fill(BoardSearch *search, const Remainder *rest) {
  if (!rest->unfilled[ROWS])
    return true;
  const Choice choice = tightest_line(search, rest);
  const uint64_t from_start = UINT64_MAX << random_next(&search->seed) % NQ_MAX_PUZZLE_N;
  for (uint64_t open = rest->open[choice.way][choice.line]; open;) {
    if (!search->budget || !poller_step(search->poller, 0))
      return false;
    search->budget--;
    int queen[2];
    queen[choice.way] = choice.line;
    queen[!choice.way] = lowest_index(open & from_start ? open & from_start : open);
    open &= ~(UINT64_C(1) << queen[!choice.way]);
    search->columns[queen[ROWS]] = queen[COLUMNS] + 1;
    Remainder next;
    if (place(search, rest, queen, &next) && fill(search, &next))
      return true;
  }
  return false;
}

bool complete_board(int n, const uint64_t open[], Poller *poller, int columns[]) {
  if (plainly_unsolvable(n, open))
    return false;
  Remainder board = {0};
  for (int row = 0; row < n; row++) {
    board.unfilled[ROWS] |= UINT64_C(1) << row;
    board.unfilled[COLUMNS] |= board.open[ROWS][row] = open[row];
    for (uint64_t squares = open[row]; squares; squares &= squares - 1)
      board.open[COLUMNS][lowest_index(squares)] |= UINT64_C(1) << row;
  }
  BoardSearch search = {.poller = poller};
  search.columns = columns;
  for (uint64_t budget = FIRST_BUDGET; !search.budget && !poller->stopped; budget *= 4) {
    search.budget = budget;
    if (fill(&search, &board))
      return true;
  }
  return false;
}
