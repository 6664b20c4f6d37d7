// Each runs some of the kernels alone on made-up input, beside plain code, and returns NQ_MISMATCH
// if they differ. The rows are as long, and the values as great, as a count of board n can have.
#ifndef ENGINE_CHECKERBOARD_TRIALS_TRIALS_H
#define ENGINE_CHECKERBOARD_TRIALS_TRIALS_H

#include "engine/engine.h"

nq_status try_joins(int n, nq_kernel kernel);
nq_status try_images(int n, nq_kernel kernel);
nq_status try_products(int n, nq_kernel kernel);
nq_status try_sums(int n, nq_kernel kernel);
nq_status try_weighing(int n, nq_kernel kernel);

// All of those, and the board's known answers.
nq_status checkerboard_self_test(int n, nq_kernel kernel, size_t first, size_t every);

#endif
