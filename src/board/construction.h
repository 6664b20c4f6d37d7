// One solution for every size that has any, without a search.
#ifndef BOARD_CONSTRUCTION_H
#define BOARD_CONSTRUCTION_H

#include <stdint.h>

// For n = 1 or n >= 4, and a row from 1 to n.
int32_t constructed_column(int32_t n, int32_t row);

#endif
