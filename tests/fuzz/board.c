// Fuzzes the board reader. Whatever it accepts must be a sound position, on which nq_check agrees
// with a comparison of every pair of queens, and nq_read_board with nq_read_positions.
#include "fuzz/fuzz.h"

#include <stdbool.h>
#include <string.h>

int accepted_inputs;

typedef struct {
  int boards, n;
  nq_board last;
} Seen;

static void require_sound(const nq_square *squares, size_t count, int n, uint64_t *masks) {
  for (size_t i = 0; i < count; i++) {
    const nq_square at = squares[i];
    REQUIRE(at.row >= 1 && at.row <= n && at.column >= 1 && at.column <= n);
    REQUIRE(i == 0 || at.row > squares[i - 1].row ||
            (at.row == squares[i - 1].row && at.column >= squares[i - 1].column));
    if (n <= NQ_MAX_PUZZLE_N)
      masks[at.row - 1] |= UINT64_C(1) << (at.column - 1);
  }
}

static bool is_peaceful(const nq_position *position) {
  for (size_t i = 0; i < position->queen_count; i++) {
    for (size_t j = 0; j < position->blocked_count; j++)
      if (memcmp(&position->queens[i], &position->blocked[j], sizeof(nq_square)) == 0)
        return false;
    for (size_t j = 0; j < i; j++) {
      const int down = position->queens[i].row - position->queens[j].row;
      const int across = abs(position->queens[i].column - position->queens[j].column);
      if (down == 0 || across == 0 || down == across)
        return false;
    }
  }
  return true;
}

static int take_position(const nq_position *position, void *context) {
  Seen *seen = context;
  *seen = (Seen){.boards = seen->boards + 1, .n = position->n};
  require_sound(position->queens, position->queen_count, position->n, seen->last.queens);
  require_sound(position->blocked, position->blocked_count, position->n, seen->last.blocked);
  const bool peaceful = is_peaceful(position), full = position->queen_count == (size_t)position->n;
  REQUIRE(nq_check(position, 1, NULL) == (peaceful ? NQ_OK : NQ_NO_SOLUTION));
  REQUIRE(nq_check(position, 0, NULL) == (peaceful && full ? NQ_OK : NQ_NO_SOLUTION));
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  FILE *stream = length ? fmemopen((void *)bytes, length, "r") : tmpfile();
  REQUIRE(stream);
  Seen seen = {0};
  nq_error error = {""};
  const nq_status status = nq_read_positions(stream, take_position, &seen, &error);
  REQUIRE(status == NQ_INVALID || (status == NQ_OK && seen.boards > 0));
  accepted_inputs += status == NQ_OK;
  if (status)
    require_one_line(error.message);

  rewind(stream);
  nq_board board;
  int n = 0;
  const bool single = status == NQ_OK && seen.boards == 1 && seen.n <= NQ_MAX_PUZZLE_N;
  nq_error refusal = {""};
  const nq_status again = nq_read_board(stream, &board, &n, &refusal);
  REQUIRE(again == NQ_OK || again == NQ_INVALID);
  if (again)
    require_one_line(refusal.message);
  // A puzzle is stricter, and its size may follow its squares. Otherwise it is the same board.
  REQUIRE(again || !single || n != seen.n || memcmp(&board, &seen.last, sizeof board) == 0);
  fclose(stream);
  return 0;
}
