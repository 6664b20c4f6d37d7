// Solutions without a search: to build one, to check one, to turn one round and to keep a set.
#ifndef BOARD_SOLUTIONS_H
#define BOARD_SOLUTIONS_H

#include "board/constraints.h"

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
