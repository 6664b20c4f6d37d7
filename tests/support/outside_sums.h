// Partial sums that other programs have published, and their ways of weighting.
#ifndef SUPPORT_OUTSIDE_SUMS_H
#define SUPPORT_OUTSIDE_SUMS_H

#include "support/engines.h"

// For an even board: the number of different sets among R, rev R, ~R and ~rev R if R is the least
// of them, and otherwise 0. It is 0 too unless R has as many even rows as odd ones, as black must.
unsigned orbit_led_by(uint32_t rows, int n);

// Holds the dense join against those of ColorSplit's sums that are `quick`, or against them all.
bool colorsplit_chunks_agree(nq_kernel kernel, bool quick);

#endif
