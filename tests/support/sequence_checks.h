// Seeded checks of the kernels of superqueens, the torus and quarter turns, in the manner of
// kernel_checks.h.
#ifndef SUPPORT_SEQUENCE_CHECKS_H
#define SUPPORT_SEQUENCE_CHECKS_H

#include "support/engines.h"

// Of an empty board. The caller frees its `state`. It aborts if memory is short.
Split split_goal(const Engine *engine, Goal goal, int n);

// The sum of all the units.
uint128 total_on(const Engine *engine, Goal goal, int n, nq_kernel kernel);

// Each holds small boards against the published terms. It then goes deep into the largest boards,
// where the masks are full, and holds the kernel against a plain search.
bool superqueens_agree(nq_kernel kernel);
bool torus_agrees(nq_kernel kernel);
bool quarter_turns_agree(nq_kernel kernel);

#endif
