// The plainest count there is: a recursion that strikes what each queen attacks from every later
// row. It follows the board's rule, recounts the units of every engine that fixes its first rows,
// and shares no search code with any of them.
#ifndef ENGINE_PLAIN_SEARCH_H
#define ENGINE_PLAIN_SEARCH_H

#include "engine/engine.h"

// With the first `given` queens in `columns` (from 0), adds to nodes[r] the number of ways to fill
// the first r rows, for r from `given` to `rows`. With rows = n, nodes[n] gains the solutions.
nq_status plain_search(const Constraints *board, const int *columns, int given, int rows,
                       const Poll *poll, uint64_t nodes[NQ_MAX_VALUES]);

// Passes the columns of each solution that begins with those queens to `visit`.
nq_status plain_visit(const Constraints *board, const int *columns, int given, const Poll *poll,
                      void (*visit)(const int *columns, void *context), void *context);

#endif
