// Three searches that are written to be read. The first two each visit the solutions of a board in
// lexicographic order, and serve both for counting and for listing.
#ifndef ENGINE_REFERENCE_REFERENCE_H
#define ENGINE_REFERENCE_REFERENCE_H

#include "engine/poller.h"

// Rows and columns count from 1. Either callback may be NULL, and returns nonzero to stop.
typedef struct {
  nq_solution_fn on_solution;
  int (*on_step)(const nq_step *step, void *context); // only backtrack_search has steps
  void *context;
  Poller poller; // a step of its is a queen placed
} Visitor;

void backtrack_search(const Constraints *board, Visitor *visitor);
void permutation_search(const Constraints *board, Visitor *visitor);

// ---- plain_search.c has the plainest count there is, a recursion that strikes what each queen
// attacks from every later row. It follows the board's rule, recounts the units of every engine
// that fixes its first rows, and shares no search code with any of them.

// With the first `given` queens in `columns` (from 0), adds to nodes[r] the number of ways to fill
// the first r rows, for r from `given` to `rows`. With rows = n, nodes[n] gains the solutions.
nq_status plain_search(const Constraints *board, const int *columns, int given, int rows,
                       const Poll *poll, uint64_t nodes[NQ_MAX_VALUES]);

// Passes the columns of each solution that begins with those queens to `visit`.
nq_status plain_visit(const Constraints *board, const int *columns, int given, const Poll *poll,
                      void (*visit)(const int *columns, void *context), void *context);

#endif
