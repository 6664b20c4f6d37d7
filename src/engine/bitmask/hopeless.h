// Boards that plainly have no solution, such as one with a blocked row or column.
#ifndef ENGINE_BITMASK_HOPELESS_H
#define ENGINE_BITMASK_HOPELESS_H

#include "engine/engine.h"

// Whether the task is to count a constrained board whose rows cannot each have a column of their
// own, or a diagonal of one direction. Checkpoints rest on this, so it may never come to say no
// where it said yes.
bool is_hopeless(const Task *task);

// Version 2 of the bitmask engine's units, which only such a board takes. There are none.
extern const Engine hopeless_engine;

#endif
