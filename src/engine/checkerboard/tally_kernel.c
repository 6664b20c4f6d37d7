// Arithmetic on whole tallies: plain loops, which the compiler vectorises for each instruction set.
#include "engine/checkerboard/join.h"
#include "simd/simd.h"

static void copy_slid(Tally tally, const CellMap maps[2]) {
  uint16_t targets[MOST_HALF_SETS], sources[MOST_HALF_SETS];
  size_t count = 0;
  for (uint32_t cell = 0; cell < maps[ODD].cells; cell++) {
    targets[count] = (uint16_t)cell;
    sources[count] = maps[ODD].slid[cell];
    count += sources[count] != NO_CELL;
  }
  // In rising order of the colour's own sets, so that a row is whole before another copies from it.
  for (size_t i = 0; i < tally.rows; i++) {
    const size_t row = maps[EVEN].complement ? tally.rows - 1 - i : i, from = maps[EVEN].slid[row];
    if (from == NO_CELL)
      continue;
    uint16_t *restrict target = tally.entries + row * tally.stride;
    const uint16_t *restrict source = tally.entries + from * tally.stride;
    size_t at = 0;
    for (; at + 4 <= count; at += 4) { // four places are read before any is written to
      const size_t to[4] = {targets[at], targets[at + 1], targets[at + 2], targets[at + 3]};
      for (size_t j = 0; j < 4; j++)
        target[to[j]] = source[sources[at + j]];
    }
    for (; at < count; at++)
      target[targets[at]] = source[sources[at]];
  }
}

static uint32_t weigh(Tally tally, const ColumnSets columns[2]) {
  uint16_t greatest = 0;
  for (size_t i = 0; i < tally.rows * tally.stride; i++)
    greatest = GREATER(greatest, tally.entries[i]);
  if (!columns)
    return greatest;
  const uint32_t cells = columns[ODD].count;
  uint16_t plain[MOST_HALF_SETS], tied[MOST_HALF_SETS]; // for a row of either kind
  uint32_t odd_factor = 1, even_factor = 1;             // the greatest of each
  for (uint32_t cell = 0; cell < cells; cell++) {
    const ColumnWeight odd = columns[ODD].weights[cell];
    tied[cell] = (uint16_t)odd.weight;
    plain[cell] = (uint16_t)(odd.weight * (odd.tied ? 1 : 2));
    odd_factor = GREATER(odd_factor, plain[cell]);
  }
  for (size_t row = 0; row < tally.rows; row++) {
    const ColumnWeight even = columns[EVEN].weights[row];
    const uint16_t *factors = even.tied ? tied : plain, row_factor = (uint16_t)even.weight;
    even_factor = GREATER(even_factor, even.weight);
    uint16_t *entries = tally.entries + row * tally.stride;
    for (uint32_t cell = 0; cell < cells; cell++)
      entries[cell] = (uint16_t)(entries[cell] * (factors[cell] * row_factor));
  }
  return greatest * odd_factor * even_factor;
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

const TallyKernel SIMD_NAME(tally_kernel) = {copy_slid, weigh, add, dot};
