// The plain recounts of a unit. They share the units' definitions with the fast path, and none of
// its search: each colour is placed by backtracking on the real board.
#ifndef ENGINE_CHECKERBOARD_RECOUNT_RECOUNT_H
#define ENGINE_CHECKERBOARD_RECOUNT_RECOUNT_H

#include "engine/checkerboard/row_sets/units.h"
#include "engine/checkerboard/units/index.h"
#include "engine/poller.h"

nq_status lap_recount(const LapUnit *unit, const Poll *poll, uint128 *subtotal);
nq_status ring_recount(const RingUnit *unit, const Poll *poll, uint128 *subtotal);
nq_status row_sets_recount(const Constraints *board, const RowSetUnit *unit, const Poll *poll,
                           Counts *counts);

static inline nq_status unit_recount(Unit unit, const Poll *poll, uint128 *subtotal) {
  return unit.plan->by_rings ? ring_recount(&unit.rings, poll, subtotal)
                             : lap_recount(&unit.lap, poll, subtotal);
}

// ---- colour_search.c: visits every peaceful placement of one colour's queens, row by row.

typedef struct {
  int row;
  uint32_t columns; // that its queen may take, all of one parity
  bool optional;    // it may stay empty
} SearchRow;

typedef struct {
  uint32_t rows, column_halves[2];
  int column_of[NQ_MAX_N]; // for each of the rows
} Queens;

typedef struct {
  int row_count, optional_queens; // exactly that many of the optional rows get a queen
  SearchRow rows[NQ_MAX_N];       // in the order of the search
  // By parity, whether a half of the columns is part of one that is wanted; NULL if all are.
  const bool *within[2];
  void (*visit)(const Queens *queens, void *context);
  void *context;
} ColourSearch;

void colour_search(const ColourSearch *search, Poller *poller);

#endif
