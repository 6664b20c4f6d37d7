// Boards and solutions under the eight rotations and reflections.
#ifndef BOARD_SYMMETRY_H
#define BOARD_SYMMETRY_H

#include "board/constraints.h"

// Every symmetry of a square is some choice of these three.
enum { FLIP_ROWS = 1, FLIP_COLUMNS = 2, TRANSPOSE = 4, SYMMETRIES = 8 };

// Whether a symmetry that does not transpose leaves the allowed squares as they are.
bool is_own_image(const Constraints *board, int symmetry);

// Whether no image of the solution comes before it in lexicographic order. Columns count from 1.
bool is_least_of_class(const int *columns, int n);

#endif
