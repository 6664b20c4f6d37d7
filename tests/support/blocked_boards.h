// Seeded boards with blocked squares, and their counts by the plain search.
#ifndef SUPPORT_BLOCKED_BOARDS_H
#define SUPPORT_BLOCKED_BOARDS_H

#include "base/random.h"
#include "engine/reference/reference.h"
#include "support/shell.h"

static inline Constraints blocked_board(int n, int percent, uint64_t seed) {
  Constraints board = {.n = n, .restricted = true};
  for (int square = 0; square < n * n; square++)
    if (random_below(&seed, 100) >= (uint64_t)percent)
      board.allowed[square / n] |= 1U << square % n;
  return board;
}

// The last rows keep only the squares of one colour, which makes solutions rare.
static inline Constraints one_colour_board(int n, int rows) {
  Constraints board = blocked_board(n, 0, 0);
  for (int row = n - rows; row < n; row++)
    board.allowed[row] &= 0x55555555U << row % 2;
  return board;
}

// As the file `board` in the test's folder.
static inline void save_board(Constraints board) {
  char text[NQ_MAX_N * (NQ_MAX_N + 1)], *next = text;
  for (int row = 0; row < board.n; row++) {
    for (int column = 0; column < board.n; column++)
      *next++ = board.allowed[row] >> column & 1 ? '.' : 'x';
    *next++ = '\n';
  }
  write_file("board", text, (size_t)(next - text));
}

static inline uint64_t plain_count(const Constraints *board) {
  uint64_t nodes[NQ_MAX_VALUES] = {0};
  cr_assert_eq(plain_search(board, NULL, 0, board->n, NULL, nodes), NQ_OK);
  return nodes[board->n];
}

#endif
