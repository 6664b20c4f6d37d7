// One thread's memory, with what the next unit will most likely want again. Threads share nothing
// but the index of the units.
#ifndef ENGINE_CHECKERBOARD_WORKSPACE_H
#define ENGINE_CHECKERBOARD_WORKSPACE_H

#include "engine/checkerboard/laps/laps.h"
#include "engine/checkerboard/rings/sweep.h"
#include "engine/checkerboard/units/index.h"

typedef struct {
  Dense dense;
  Sweeper sweeper;
  Walker walker;
  const ClassPlan *plan; // that the memory is laid out for
  bool keeps_lists;
} Workspace;

// A bound on a workspace, for any unit of the class.
size_t workspace_bytes(const ClassPlan *plan, bool keeps_lists);

Workspace *workspace_open(const Tuning *tuning);
void workspace_close(void *workspace);

// Adds to the workspace's profile.
nq_status workspace_count(Workspace *workspace, Unit unit, const Poll *poll, Yield *yield);

// Estimates the two colours' accounts for the unit in a full run, from a random sample of its work
// that is guessed to take about `seconds`.
nq_status workspace_sample(Workspace *workspace, const UnitIndex *index, uint64_t unit,
                           double seconds, uint64_t seed, const Poll *poll, Account accounts[2]);

#endif
