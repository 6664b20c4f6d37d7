// The tests' own copy of the published totals, apart from the product's table.
#ifndef SUPPORT_KNOWN_H
#define SUPPORT_KNOWN_H

#include <stdint.h>

// https://oeis.org/A000170, from n = 0
static const uint64_t KNOWN_TOTALS[] = {
    1,    1,     0,     0,      2,       10,       4,        40,        92,         352,        724,
    2680, 14200, 73712, 365596, 2279184, 14772512, 95815104, 666090624, 4968057848, 39029188884};

#endif
