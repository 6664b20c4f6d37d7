// The distinct solutions of one size that a list has had, in a few bytes more than a byte a queen.
#ifndef BOARD_SOLUTION_SET_H
#define BOARD_SOLUTION_SET_H

#include "nqueens.h"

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
