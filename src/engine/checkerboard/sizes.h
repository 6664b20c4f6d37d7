// Guesses at the lengths of a class's lists, and the memory that follows from them.
#ifndef ENGINE_CHECKERBOARD_SIZES_H
#define ENGINE_CHECKERBOARD_SIZES_H

#include "engine/checkerboard/dense/dense.h"
#include "engine/checkerboard/units/class.h"

// The most open rows beat typical_cell by less than this; a test holds real lists to the bound.
static const double LIST_MARGIN = 1.5;

// One of a colour's small boards, as a join has it.
typedef struct {
  int width, queens;
  double cells;
} ListSize;

// The placements on one row set and one column set, on average.
double typical_cell(int width, int queens);

// Bounds for any unit of the class: on the column sets of a tile of laps, and on a list.
double tile_sets(const ClassPlan *plan, int parity);
ListSize list_size(const ClassPlan *plan, Colour colour, Side side);

// How many lists of a kind a thread holds: all that a unit uses or, if memory is short, the fewest.
int lists_kept(const ClassPlan *plan, Colour colour, Side side, bool keeps_lists);

// A bound on the dense join's memory for some joins. Each has two entries in `sizes`, for its fixed
// list and its stream, and two in `kept`, for how many of each are held.
size_t dense_bytes(const ListSize *sizes, int joins, const int *kept);

#endif
