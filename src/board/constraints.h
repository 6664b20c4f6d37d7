// A board's given queens and blocked squares, reduced to the squares that each row may use.
#ifndef BOARD_CONSTRAINTS_H
#define BOARD_CONSTRAINTS_H

#include "board/attack.h"
#include "nqueens.h"

#include <stdbool.h>

enum { WIDEST_BOARD = 64 }; // past NQ_MAX_N, only a few sequences take a board, and it is empty

typedef struct {
  int n;
  Rule rule;
  bool restricted;            // some square is ruled out
  uint32_t allowed[NQ_MAX_N]; // bit c of entry r, from 0; a given queen's row has only her square
} Constraints;

// `board` may be NULL. Whatever a given queen attacks is ruled out in every row, so that a queen in
// a late row prunes from the start. Refuses a bad n, squares off the board and queens that attack
// each other.
nq_status constraints_make(int n, const nq_board *board, Constraints *constraints, nq_error *error);

// The same for n up to WIDEST_BOARD. Past NQ_MAX_N it sets only `n` and `restricted`.
nq_status constraints_make_wide(int n, const nq_board *board, Constraints *constraints,
                                nq_error *error);

// What both are made from, for a board of up to NQ_MAX_PUZZLE_N rows.
nq_status board_open_squares(int n, const nq_board *board, uint64_t open[NQ_MAX_PUZZLE_N],
                             bool *restricted, nq_error *error);

#endif
