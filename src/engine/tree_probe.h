// Knuth's estimate of a search tree (1975): walk down it at random, and multiply the numbers of
// choices passed. Nearly every walk would die in the last rows, so those are searched in full, and
// each solution there counts as that product. The mean over many probes is the count.
#ifndef ENGINE_TREE_PROBE_H
#define ENGINE_TREE_PROBE_H

#include "base/counts.h"
#include "board/constraints.h"

// Adds one probe to `by_black`, whose entry b is for the solutions with b queens on the colour of
// the first square. Not for the torus.
void probe_by_colour(const Constraints *board, uint64_t *random, Counts *by_black);

// The same for all solutions together.
double probe_tree(const Constraints *board, uint64_t *random);

#endif
