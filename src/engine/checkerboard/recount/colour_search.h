// Visits every peaceful placement of one colour's queens, row by row.
#ifndef ENGINE_CHECKERBOARD_RECOUNT_COLOUR_SEARCH_H
#define ENGINE_CHECKERBOARD_RECOUNT_COLOUR_SEARCH_H

#include "engine/checkerboard/units/class.h"
#include "engine/poller.h"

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

// Row `turn` in an order from the middle outwards, which prunes soonest.
static inline int row_from_middle(int n, int turn) {
  return turn % 2 ? n / 2 - (turn + 1) / 2 : n / 2 + turn / 2;
}

void colour_search(const ColourSearch *search, Poller *poller);

#endif
