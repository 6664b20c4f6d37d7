// Holds every loop of the kernels against plain code, at the width of board n.
#ifndef ENGINE_CHECKERBOARD_SELF_TEST_H
#define ENGINE_CHECKERBOARD_SELF_TEST_H

#include "engine/engine.h"

// A disagreement is NQ_MISMATCH.
nq_status checkerboard_self_test(int n, nq_kernel kernel);

#endif
