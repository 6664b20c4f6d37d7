#include "engine/checkerboard/units/class.h"

static const uint32_t EVEN_LINES = 0x55555555;

uint32_t half_of(uint32_t lines, int parity) {
  uint32_t half = lines >> parity & EVEN_LINES;
  half = (half | half >> 1) & 0x33333333;
  half = (half | half >> 2) & 0x0f0f0f0f;
  half = (half | half >> 4) & 0x00ff00ff;
  return (half | half >> 8) & 0xffff;
}

uint32_t lines_of(uint32_t half, int parity) {
  half = (half | half << 8) & 0x00ff00ff;
  half = (half | half << 4) & 0x0f0f0f0f;
  half = (half | half << 2) & 0x33333333;
  return ((half | half << 1) & EVEN_LINES) << parity;
}

uint32_t necklace_of(uint32_t set, int width) {
  uint32_t least = set;
  for (int i = 1; i < width; i++) {
    set = rotate_bits(set, width);
    least = LESSER(least, set);
  }
  return least;
}

uint32_t binomial(int width, int size) {
  uint32_t ways = size >= 0 && size <= width;
  for (int i = 1; i <= size && ways; i++)
    ways = ways * (uint32_t)(width - size + i) / (uint32_t)i;
  return ways;
}

// The variance of the lines, times the square of their number.
static int64_t spread_of(uint32_t lines) {
  int64_t sum = 0, squares = 0;
  for (uint32_t rest = lines; rest; rest &= rest - 1) {
    const int64_t line = lowest_index(rest);
    sum += line;
    squares += line * line;
  }
  return bit_count(lines) * squares - sum * sum;
}

static uint32_t widest_lines(const Class *kind) {
  const int low = kind->heavy / 2;
  return low_bits(low) | reverse_bits(low_bits(kind->heavy - low), kind->n);
}

// m queens of one colour have distinct r + c of one parity, so the variance of those is at least
// (m^2 - 1) / 3, and so is that of their r - c. The two add up to 2 Var(r) + 2 Var(c).
bool rows_are_hopeless(const Class *kind, uint32_t rows) {
  const int64_t squared = (int64_t)kind->heavy * kind->heavy;
  return 3 * (spread_of(rows) + spread_of(widest_lines(kind))) < squared * (squared - 1);
}

// Black has as many queens on even rows as on even columns, which leaves it as many on odd ones,
// or on an odd board one fewer. White has equal numbers on either kind of board.
bool class_make(int n, int heavy, Class *kind) {
  const int parity = n % 2 == 1 && heavy % 2 == 0 ? ODD : EVEN;
  *kind = (Class){.n = n,
                  .heavy = heavy,
                  .balanced = 2 * heavy == n,
                  .outer_parity = parity,
                  .row_width = {(n + 1 - parity) / 2, (n + parity) / 2},
                  .width = {(n + 1) / 2, n / 2},
                  .queens = {(heavy + 1) / 2, heavy / 2}};
  return 2 * heavy >= n && heavy <= n && (n % 2 == 1 || heavy % 2 == 0) &&
         !rows_are_hopeless(kind, widest_lines(kind));
}
