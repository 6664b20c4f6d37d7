// A row set's solutions, from its two shades' tallies:
//
//   the sum over the column sets C of black(C) * white(~C)
//
// The rows of one tally are the columns of the other, so the first is turned before they meet.
#ifndef ENGINE_CHECKERBOARD_ROW_SETS_PRODUCTS_H
#define ENGINE_CHECKERBOARD_ROW_SETS_PRODUCTS_H

#include "base/counts.h"
#include "engine/checkerboard/buffer.h"
#include "engine/checkerboard/dense/dense.h"

// The first tally, laid out as the second is: so many rows of that length.
typedef struct {
  size_t rows, length;
  Buffer entries;
} Factors;

// Takes the entries of a tally that has `length` rows. Returns false if memory is short.
bool factors_fill(Factors *factors, const Tally *first);

void add_products(const Factors *factors, const Tally *second, uint128 *sum);

#endif
