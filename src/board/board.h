// A board's given queens and blocked squares, reduced to the squares that each row may use.
#ifndef BOARD_BOARD_H
#define BOARD_BOARD_H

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

// ---- Solutions without a search: to build one, to check one, to turn one round and to keep a set

// A solution for n = 1 or n >= 4, at a row from 1 to n.
int32_t constructed_column(int32_t n, int32_t row);

// As nq_check, for a position that is not NULL.
nq_status check_position(const nq_position *position, bool partial, nq_error *error);

// Every symmetry of a square is some choice of these three.
enum { FLIP_ROWS = 1, FLIP_COLUMNS = 2, TRANSPOSE = 4, SYMMETRIES = 8 };

// Whether a symmetry that does not transpose leaves the allowed squares as they are.
bool is_own_image(const Constraints *board, int symmetry);

// Whether no image of the solution comes before it in lexicographic order. Columns count from 1.
bool is_least_of_class(const int *columns, int n);

// The distinct solutions of one size, in a few bytes more than a byte a queen.
typedef struct {
  int32_t n;              // set this and zero the rest
  unsigned char *entries; // each is a line's number, then the columns
  size_t count, room;
  size_t *slots; // a hash table of twice that room: an entry's place from 1, or 0
} SolutionSet;

// Adds the queens, listed row by row. `earlier_line` becomes that of an equal solution, or else 0.
nq_status solution_set_add(SolutionSet *set, const nq_square *queens, uint64_t line,
                           uint64_t *earlier_line, nq_error *error);
void solution_set_release(SolutionSet *set);

#endif
