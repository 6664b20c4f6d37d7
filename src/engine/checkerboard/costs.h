// Guesses at a class's memory and time, from its plan alone. They steer the team, the dealer and
// the samples, and never a unit.
#ifndef ENGINE_CHECKERBOARD_COSTS_H
#define ENGINE_CHECKERBOARD_COSTS_H

#include "engine/checkerboard/dense/dense.h"
#include "engine/checkerboard/units/index.h"

// ---- Lists and their memory

// The most open rows beat typical_cell by less than this; a test holds real lists to the bound.
static const double LIST_MARGIN = 1.5;

// One of a colour's small boards, as a join has it.
typedef struct {
  int width, queens;
  double cells;
} ListSize;

// Bounds for any unit of the class: on the column sets of a tile of laps, and on a list.
double tile_sets(const ClassPlan *plan, int parity);
ListSize list_size(const ClassPlan *plan, Colour colour, Side side);

// How many lists of a kind a thread holds: all that a unit uses or, if memory is short, the fewest.
int lists_kept(const ClassPlan *plan, Colour colour, Side side, bool keeps_lists);

// A bound on the dense join's memory for some joins. Each has two entries in `sizes`, for its fixed
// list and its stream, and two in `kept`, for how many of each are held.
size_t dense_bytes(const ListSize *sizes, int joins, const int *kept);

// ---- Time

// Seconds to join a fixed cell with a streamed one, given their lengths.
double cell_pair_cost(const double cells[2], int streamed_queens);

// Fills in each family's unit_cost.
void guess_unit_costs(UnitIndex *index);

// Seconds to build the lists that a family's units share.
double setup_cost(const ClassPlan *plan);

// How long a sample of one of the class's units is to be, by the same guess.
double sample_seconds(const ClassPlan *plan);

// Of either colour, roughly.
double joins_a_unit(const UnitIndex *index, const Family *family);

// A sample that took one join in `join_step` has built so many lists. Returns what their time must
// be multiplied by to give a unit's share in a full run, where neighbours use the same lists.
double list_share(const ClassPlan *plan, Colour colour, Side side, bool keeps_lists, double built,
                  double join_step);

#endif
