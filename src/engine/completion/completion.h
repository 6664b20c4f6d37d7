// Finds some way to finish a board of up to 64 rows, or proves that there is none.
#ifndef ENGINE_COMPLETION_COMPLETION_H
#define ENGINE_COMPLETION_COMPLETION_H

#include "engine/poller.h"

// Whether the rows cannot each have their own column, or their own diagonal of one direction. Bit c
// of `open[r]` is a square that row r may use. Checkpoints depend on this: it must never weaken.
bool plainly_unsolvable(int n, const uint64_t open[]);

// Gives each of n neighbouring rows a queen, with its column from 1 in `columns`, the same each
// time. The open squares must lie in n columns at most. False if it cannot, or the poller stopped
// it.
bool complete_board(int n, const uint64_t open[], Poller *poller, int columns[]);

// Passes each solution to `on_solution`, in lexicographic order, until that returns nonzero or
// `poll` says to stop.
void ordered_search(const Constraints *board, const Poll *poll, nq_solution_fn on_solution,
                    void *context);

#endif
