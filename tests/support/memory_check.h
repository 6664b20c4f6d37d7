#ifndef SUPPORT_MEMORY_CHECK_H
#define SUPPORT_MEMORY_CHECK_H

#include <stdbool.h>

// For each class of the board, builds the checkerboard engine's lists on the unit with the most
// column sets and on the most open rows, and holds the memory taken against what was promised.
bool lists_fit_their_bound(int n, bool verbose);

#endif
