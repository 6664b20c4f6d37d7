// Guesses at a class's memory and time, from its plan alone. They steer the dealer and the memory
// budget, and never a unit.
#ifndef ENGINE_CHECKERBOARD_COSTS_H
#define ENGINE_CHECKERBOARD_COSTS_H

#include "engine/checkerboard/dense/dense.h"
#include "engine/checkerboard/units/index.h"

// How many lists of a kind a thread holds: all that a unit uses or, if memory is short, one.
int lists_kept(const ClassPlan *plan, Colour colour, Side side, bool keeps_lists);

// A bound on a workspace, for any unit of the class.
size_t workspace_bytes(const ClassPlan *plan, bool keeps_lists);

// Fills in each family's unit_cost.
void guess_unit_costs(UnitIndex *index);

// Seconds to build the lists that a family's units share.
double setup_cost(const ClassPlan *plan);

// Of either colour, roughly.
double joins_a_unit(const UnitIndex *index, const Family *family);

// A sample that took one join in `join_step` has built so many lists. Returns what their time must
// be multiplied by to give a unit's share in a full run, where neighbours use the same lists.
double list_share(const ClassPlan *plan, Colour colour, Side side, bool keeps_lists, double built,
                  double join_step);

#endif
