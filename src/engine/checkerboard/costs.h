// Guesses at a unit's time, from its plan alone. They steer the dealer and the samples, and never a
// unit.
#ifndef ENGINE_CHECKERBOARD_COSTS_H
#define ENGINE_CHECKERBOARD_COSTS_H

#include "engine/checkerboard/sizes.h"
#include "engine/checkerboard/units/index.h"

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
