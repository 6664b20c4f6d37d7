// Estimates a search tree by stochastic enumeration (Rubinstein, 2013). A probe goes down the tree
// a level at a time. Where a level has too many nodes, it keeps a random one of every k, which then
// stands for all k. So its mean is the true count, as for Knuth's single walk (1975). But a dead
// end's place goes to a node that lives, so a probe reaches solutions that are far too rare for a
// walk, and no one of them carries a freak weight.
//
// A seed gives the same figures on every machine.
#ifndef ENGINE_TREE_PROBE_H
#define ENGINE_TREE_PROBE_H

#include "board/constraints.h"

typedef enum { FILL_TIGHTEST, FILL_FROM_THE_TOP } FillOrder;

typedef struct {
  double nodes, solutions;
  double classes[NQ_MAX_N + 1]; // the solutions by their queens on the fuller colour
  bool is_exact;                // it left nothing out
} Probe;

// Takes about a millisecond at most. Not for the torus.
Probe probe_tree(const Constraints *board, FillOrder order, uint64_t seed);

#endif
