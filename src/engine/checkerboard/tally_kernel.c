// Arithmetic on whole tallies: plain loops, which the compiler vectorises for each instruction set.
#include "engine/checkerboard/join.h"
#include "simd/simd.h"

static uint32_t settle(Tally to, Tally from, const uint16_t *places, uint32_t cells,
                       const ColumnSets columns[2]) {
  enum { PLAIN, TIED };
  uint16_t factors[2][MOST_HALF_SETS]; // of the even sets, for either kind of odd set
  for (uint32_t cell = 0; cell < cells; cell++) {
    const ColumnWeight even = columns ? columns[EVEN].weights[cell] : (ColumnWeight){1, true};
    factors[TIED][cell] = (uint16_t)even.weight;
    factors[PLAIN][cell] = (uint16_t)(even.weight * (even.tied ? 1 : 2));
  }
  uint32_t greatest = 0;
  for (size_t row = 0; row < to.rows; row++) {
    const uint16_t *restrict source = from.entries + row * from.stride;
    uint16_t *restrict target = to.entries + row * to.stride;
    if (places) {
#pragma GCC unroll 8
      for (uint32_t cell = 0; cell < cells; cell++)
        target[cell] = source[places[cell]];
    } else {
      memcpy(target, source, cells * sizeof *target);
    }
    memset(target + cells, 0, (to.stride - cells) * sizeof *target);
    const ColumnWeight odd = columns ? columns[ODD].weights[row] : (ColumnWeight){1, true};
    const uint16_t *factor = factors[odd.tied ? TIED : PLAIN], row_factor = (uint16_t)odd.weight;
    for (uint32_t cell = 0; cell < cells; cell++) {
      const uint32_t product = (uint32_t)target[cell] * (uint16_t)(factor[cell] * row_factor);
      greatest = GREATER(greatest, product);
      target[cell] = (uint16_t)product;
    }
  }
  return greatest;
}

static void add(Tally to, Tally from, unsigned weight, bool overwrite) {
  uint16_t *restrict target = to.entries;
  const uint16_t *restrict source = from.entries;
  const uint16_t factor = (uint16_t)weight;
  for (size_t i = 0; i < to.rows * to.stride; i++)
    target[i] = (uint16_t)((overwrite ? 0 : target[i]) + source[i] * factor);
}

// At most 2^28 products of 32 bits each, so 64 bits hold them.
static uint64_t dot(Tally first, Tally second) {
  uint64_t sum = 0;
  for (size_t i = 0; i < first.rows * first.stride; i++)
    sum += (uint32_t)first.entries[i] * second.entries[i];
  return sum;
}

const TallyKernel SIMD_NAME(tally_kernel) = {settle, add, dot};
