// Runs every loop of every kernel beside plain code, in some milliseconds.
#ifndef ENGINE_CHECKERBOARD_SELF_TEST_H
#define ENGINE_CHECKERBOARD_SELF_TEST_H

#include "engine/engine.h"

// A disagreement is NQ_MISMATCH.
nq_status checkerboard_self_test(nq_kernel kernel);

#endif
