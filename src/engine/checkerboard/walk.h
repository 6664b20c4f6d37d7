// Counts a unit by walking its lap.
//
// Each term is the sum, over the column sets, of the heavy count times the light one. A colour is
// joined afresh only when its rows change shape. While the heavy rows merely slide, the light
// tallies pile up, and one heavy join then serves them all.
#ifndef ENGINE_CHECKERBOARD_WALK_H
#define ENGINE_CHECKERBOARD_WALK_H

#include "engine/checkerboard/workspace.h"

// All that a colour's counts depend on.
typedef struct {
  uint32_t shapes[2]; // the rows of its queens on EVEN and on ODD columns, each from bit 0
  int lag;            // as in Join
} Pose;

Pose pose_of(const Class *kind, Term term, Colour colour);
bool same_pose(Pose first, Pose second);

// Of each colour, the slices first, first + step, and so on. The count is linear in both.
typedef struct {
  size_t first[2], step[2];
} Portion;

// Adds a portion of the lap to the yield. Returns NQ_MISMATCH if a tally would not fit 16 bits.
nq_status walk_portion(Workspace *workspace, const Unit *unit, Portion portion, const Poll *poll,
                       Yield *yield);

// The whole lap: at once or, where a tally would not fit, in as many portions as that takes.
nq_status walk_lap(Workspace *workspace, const Unit *unit, const Poll *poll, Yield *yield);

#endif
