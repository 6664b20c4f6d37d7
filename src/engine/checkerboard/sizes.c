#include "engine/checkerboard/sizes.h"

#include "base/bits.h"
#include "engine/checkerboard/tuning.h"

#include <math.h>

uint32_t binomial(int width, int size) {
  uint32_t ways = 1;
  for (int i = 1; i <= size; i++)
    ways = ways * (uint32_t)(width - size + i) / (uint32_t)i;
  return ways;
}

int queens_of(const Class *kind, Colour colour, int parity) {
  return colour == HEAVY ? kind->queens[parity] : kind->width[parity] - kind->queens[parity];
}

// The permutations, thinned as if each two queens met on a diagonal independently. That runs high,
// by a fifth for six queens and by more for more.
double typical_cell(const Class *kind, Colour colour, int parity) {
  const int width = GREATER(kind->width[parity], 3), pairs = 3 * width * (width - 1);
  const double at_peace = (double)(pairs - 2 * (2 * width - 1)) / pairs;
  double placements = 1, clear_of_earlier = 1;
  for (int queen = 1; queen <= queens_of(kind, colour, parity); queen++) {
    placements *= queen * clear_of_earlier;
    clear_of_earlier *= at_peace;
  }
  return placements;
}

// Two placements' diagonals must miss each other in both directions. Queens crowd the middle ones,
// so they behave as if drawn evenly from about 0.72 n.
double hit_rate(const Class *kind, Colour colour) {
  const double diagonals = 0.72 * kind->n + 1;
  double apart = 1;
  for (int i = 0; i < queens_of(kind, colour, ODD); i++)
    apart *= fmax(0.05, 1 - queens_of(kind, colour, EVEN) / fmax(diagonals - i, 1));
  return apart * apart;
}

bool joins_sparsely(const Class *kind, Colour colour, nq_kernel kernel) {
  if (queens_of(kind, colour, ODD) > MOST_DENSE_QUEENS)
    return true;
  return 1 / hit_rate(kind, colour) > SPARSE_PAIRS_A_HIT[kernel];
}

// The constants are fitted to AVX2 joins of every class from n = 19 to 30. The powers stand for the
// sieve, which spares more the longer the fixed list is and the more queens are streamed.
double join_cost(const Class *kind, Colour colour, const double sets[2]) {
  const double cell = typical_cell(kind, colour, EVEN), fixed = sets[EVEN] * cell;
  const double pairs = fixed * sets[ODD] * typical_cell(kind, colour, ODD);
  const double entries = 1.2e-9 * sets[EVEN] * sets[ODD];
  const int streamed = queens_of(kind, colour, ODD);
  if (!joins_sparsely(kind, colour, NQ_KERNEL_AVX2))
    return entries + 5.8e-12 * pairs * pow(1 + cell / 4, -0.047 * streamed);
  return entries + 1.4e-12 * pairs * pow(1 + fixed / 512, -0.013 - 0.052 * streamed) +
         3.2e-9 * pairs * hit_rate(kind, colour);
}
