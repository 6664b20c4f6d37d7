// Seeded checks of one instruction set's kernels. Criterion runs them on the sets that this CPU
// has, and tests/emulation on the others. Each prints what differs, and returns whether all agreed.
#ifndef SUPPORT_KERNEL_CHECKS_H
#define SUPPORT_KERNEL_CHECKS_H

#include "support/engines.h"

// The units of each board from 0 to `last` add up to its published total.
bool totals_are_published(const Engine *engine, nq_kernel kernel, int last);

// Below deep prefixes of boards up to n = 32, empty and with squares blocked, the bitmask kernel
// finds the plain search's solutions and levels, and prunes as the scalar kernel does.
bool deep_prefixes_agree(nq_kernel kernel, int trials_a_size);

// Checkerboard units of one board, from each of its classes.
typedef struct {
  int units_a_class;
  double dearest; // guessed cost, as a multiple of the class's least; 0 for any
} Sample;

// They match their recounts on every set that this CPU has, and are not all zero.
bool sampled_units_agree(const Split *split, Sample sample);

// The brief known answers of the boards from `first` to `last`, of which there must be some.
bool known_answers_hold(nq_kernel kernel, int first, int last);

// Every unit matches its recount, on every set that this CPU has.
bool all_units_agree(const Split *split);

#endif
