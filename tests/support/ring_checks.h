// Runs each of the rings' kernels alone, on seeded made-up input of every width, beside plain
// loops. Each prints what differs, and returns whether all agreed.
#ifndef SUPPORT_RING_CHECKS_H
#define SUPPORT_RING_CHECKS_H

#include "support/engines.h"

bool fragments_agree(nq_kernel kernel);
bool matches_agree(nq_kernel kernel);
bool sums_agree(nq_kernel kernel);

#endif
