// A row set's solutions, from its two shades' tallies:
//
//   the sum over the column sets C of weight(C) * black(C) * white(~C)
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
  uint8_t weights[MOST_HALF_SETS]; // of each place in a row
  Buffer entries;
} Factors;

// Takes the entries of a tally that has `length` rows, times their weights and the row set's.
// Returns false if memory is short.
bool factors_fill(Factors *factors, const Tally *first, uint32_t weight);

// For one row of the factors, and the row of the second tally that has the same cell.
void add_products(const Factors *factors, size_t row, const Tally *second, size_t second_row,
                  uint128 *sum);

#endif
