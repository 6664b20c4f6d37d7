// The symmetry weights, which the plain recount shares with the fast path and so cannot check.
//
// Take the rows R and the columns C of a solution's black queens. Each (R, C) in an orbit of the
// board's eight symmetries has as many solutions, so the weights that the engine gives to an
// orbit's members must add up to its size.
#include "support/plans.h"
#include "support/random_solution.h"

#include "base/bits.h"

#include <criterion/criterion.h>

typedef struct {
  uint32_t rows, columns;
} Lines;

static Lines other_colour(Lines lines, int n) {
  return (Lines){lines.rows ^ low_bits(n), lines.columns ^ low_bits(n)};
}

// A reflection of an even board swaps the colours.
static Lines reflected(Lines black, int n) {
  black.rows = reverse_bits(black.rows, n);
  return n % 2 ? black : other_colour(black, n);
}

static int orbit_of(Lines black, int n, Lines orbit[8]) {
  int size = 0;
  for (int step = 0; step < 8; step++) {
    bool seen = false;
    for (int i = 0; i < size; i++)
      seen |= orbit[i].rows == black.rows && orbit[i].columns == black.columns;
    if (!seen)
      orbit[size++] = black;
    black = step % 2 ? reflected(black, n) : (Lines){black.columns, black.rows};
  }
  return size;
}

static bool is_rotation(uint32_t set, uint32_t of, int width) {
  bool found = set == of;
  for (int i = 1; i < width; i++)
    found |= set == (of = rotate_bits(of, width));
  return found;
}

static ColumnWeight column_weight(const ClassPlan *plan, uint32_t outer, int parity, uint32_t set) {
  static ColumnSets columns;
  lap_columns(&(LapUnit){.plan = plan, .outer = outer}, parity, &columns);
  for (uint32_t i = 0; i < columns.count; i++)
    if (columns.sets[i] == set)
      return columns.weights[i];
  return (ColumnWeight){0};
}

static unsigned weight_in_lap(const ClassPlan *plan, uint32_t outer, uint32_t inner, Lines black) {
  const Class *kind = &plan->kind;
  Lap lap;
  lap_make(kind, outer, inner, &lap);
  cr_expect_eq(lap_exists(kind, outer, inner), lap.term_count > 0);
  unsigned weight = 0;
  for (const Term *term = lap.terms; term < lap.terms + lap.term_count; term++) {
    const Lines heavy = term->outer_parity == EVEN ? black : other_colour(black, kind->n);
    if (term->rows != heavy.rows || rows_are_hopeless(kind, term->rows))
      continue;
    const ColumnWeight even = column_weight(plan, outer, EVEN, half_of(heavy.columns, EVEN));
    const ColumnWeight odd = column_weight(plan, outer, ODD, half_of(heavy.columns, ODD));
    weight +=
        lap.weight * term->weight * even.weight * odd.weight * (even.tied || odd.tied ? 1 : 2);
  }
  return weight;
}

// A lap only turns its halves, so no other can hold these rows.
static bool could_lead_to(uint32_t half, int width, Lines black, int n) {
  bool could = false;
  for (int parity = EVEN; parity <= ODD; parity++)
    could |= is_rotation(half, half_of(black.rows, parity), width) ||
             is_rotation(half, half_of(other_colour(black, n).rows, parity), width);
  return could;
}

static unsigned weight_of(const UnitIndex *index, Lines black, int n) {
  const int blacks = bit_count(black.rows);
  unsigned weight = 0;
  FOR_EACH_FAMILY(family, index) {
    const ClassIndex *entry = &index->classes[family->class_index];
    const Class *kind = &entry->plan.kind;
    if (kind->heavy != GREATER(blacks, n - blacks) ||
        !could_lead_to(family->key, kind->row_width[OUTER], black, n))
      continue;
    for (const uint16_t *inner = entry->inners; inner < entry->inners + entry->inner_count; inner++)
      if (could_lead_to(*inner, kind->row_width[INNER], black, n))
        weight += weight_in_lap(&entry->plan, family->key, *inner, black);
  }
  return weight;
}

static void expect_whole_orbit(const UnitIndex *index, Lines black, int n) {
  Lines orbit[8];
  const int size = orbit_of(black, n, orbit);
  unsigned weight = 0;
  for (int i = 0; i < size; i++)
    weight += weight_of(index, orbit[i], n);
  cr_expect_eq(weight, (unsigned)size, "n = %d, rows %x, columns %x: weight %u, size %d", n,
               black.rows, black.columns, weight, size);
}

static Lines black_lines(const int *columns, int n) {
  Lines black = {0, 0};
  for (int row = 0; row < n; row++) {
    black.rows |= (uint32_t)((row + columns[row]) % 2 == 0) << row;
    black.columns |= (uint32_t)((row + columns[row]) % 2 == 0) << columns[row];
  }
  return black;
}

static void expect_solutions_counted(const UnitIndex *index, int n, uint64_t *seed) {
  int columns[NQ_MAX_N];
  for (int row = 0; row < n; row++)
    columns[row] = nq_construct(n, row + 1) - 1;
  for (int trial = 0; trial < 4; trial++) {
    expect_whole_orbit(index, black_lines(columns, n), n);
    random_solution(seed, n, columns);
  }
}

// Random lines almost never have a symmetry or a short period, and those are the hard cases.
static uint32_t patterned_lines(uint64_t *seed, int n) {
  uint32_t lines = (uint32_t)random_next(seed);
  const int period = 2 + (int)random_below(seed, (uint64_t)n);
  for (int line = period; line < n; line++)
    lines = (lines & ~(1U << line)) | (lines >> (line - period) & 1) << line;
  const uint32_t low = lines & low_bits((n + 1) / 2), high = reverse_bits(low, n);
  const uint32_t kinds[] = {lines, low | high, low | (~high & ~low_bits((n + 1) / 2))};
  lines = kinds[random_below(seed, 3)] & low_bits(n);
  for (uint64_t turns = random_below(seed, 2) ? random_below(seed, (uint64_t)n) : 0; turns; turns--)
    lines = rotate_bits(lines, n);
  return lines;
}

// As many black queens on even lines as on odd ones, or one more on an odd board, and not so many
// of one colour that they are hopeless.
static bool is_plausible(uint32_t lines, int n) {
  return bit_count(half_of(lines, EVEN)) - bit_count(half_of(lines, ODD)) == n % 2 &&
         abs(2 * bit_count(lines) - n) <= GREATER(n / 5, 2);
}

// Returns how many of the orbits had fewer than eight members.
static int expect_patterns_counted(const UnitIndex *index, int n, uint64_t *seed) {
  int small_orbits = 0;
  for (int trial = 0; trial < 16; trial++) {
    Lines black, orbit[8];
    do {
      black.rows = patterned_lines(seed, n);
      black.columns = patterned_lines(seed, n);
    } while (!is_plausible(black.rows, n) || !is_plausible(black.columns, n) ||
             bit_count(black.rows) != bit_count(black.columns));
    if (trial % 4 == 0)
      black.columns = black.rows;
    if (trial % 4 == 1 && n % 2 == 0) // the same score, from other lines
      black.columns = rotate_bits(black.rows, n);
    small_orbits += orbit_of(black, n, orbit) < 8;
    expect_whole_orbit(index, black, n);
  }
  return small_orbits;
}

// The versions have the same laps, and differ in the columns' weights.
static void turn_to_version(UnitIndex *index, int version) {
  for (int i = 0; i < index->class_count; i++)
    index->classes[i].plan.version = version;
}

Test(orbits, each_weighs_its_size_in_either_version_for_real_solutions_and_for_patterns) {
  uint64_t seed = 1918;
  int small_orbits = 0;
  for (int n = 4; n <= NQ_MAX_N; n++) {
    const Split split = split_like(n, by_laps(1, 1, 1));
    for (int version = 1; version <= 2; version++) {
      turn_to_version(split.state, version);
      expect_solutions_counted(split.state, n, &seed);
      if (n >= 8)
        small_orbits += expect_patterns_counted(split.state, n, &seed);
    }
    free(split.state);
  }
  cr_expect_gt(small_orbits, 100);
}
