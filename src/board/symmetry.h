// Solutions under the eight rotations and reflections of the board.
#ifndef BOARD_SYMMETRY_H
#define BOARD_SYMMETRY_H

#include <stdbool.h>

// Whether no image of the solution comes before it in lexicographic order. Columns count from 1.
bool is_least_of_class(const int *columns, int n);

#endif
