// Guesses at how long the lists are and how long their joins take, from the class alone.
#ifndef ENGINE_CHECKERBOARD_SIZES_H
#define ENGINE_CHECKERBOARD_SIZES_H

#include "engine/checkerboard/symmetry.h"

typedef enum { HEAVY, LIGHT } Colour;

// Streamed, for the dense tally, which numbers 16 cells' placements in 16 bits.
enum { MOST_DENSE_QUEENS = 6 };

uint32_t binomial(int width, int size);

// The queens that a colour has on the columns of one parity.
int queens_of(const Class *kind, Colour colour, int parity);

// The placements on one row set and one column set, on average. The tiles follow from it, so it
// belongs to the checkpoint format.
double typical_cell(const Class *kind, Colour colour, int parity);

// The share of a colour's pairs of placements that do not attack each other.
double hit_rate(const Class *kind, Colour colour);

// Seconds for one row set and one colour, with that many even and odd column sets.
double join_cost(const Class *kind, Colour colour, const double sets[2]);

// Whether a colour's hits are rare enough to be worth finding one by one.
bool joins_sparsely(const Class *kind, Colour colour, nq_kernel kernel);

#endif
