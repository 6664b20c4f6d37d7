// Classes of solutions, and the sets of lines that they are counted by. docs/algorithms.md explains
// the method and its words.
//
// The colour with more queens is "heavy". Its queens on even columns come from the "outer" half of
// the rows (the even ones or the odd ones), and those on odd columns from the "inner" half. A half
// is a set of up to 16 lines, numbered within their parity.
//
// Everything in this folder fixes the units' subtotals, and so belongs to the checkpoint format.
#ifndef ENGINE_CHECKERBOARD_UNITS_CLASS_H
#define ENGINE_CHECKERBOARD_UNITS_CLASS_H

#include "base/bits.h"
#include "nqueens.h"

#include <stdbool.h>

enum { EVEN, ODD };
enum { OUTER, INNER };
enum { MOST_HALF = NQ_MAX_N / 2, MOST_HALF_SETS = 12870 }; // 16 choose 8

typedef enum { HEAVY, LIGHT } Colour;

// The solutions in which the heavy colour has a given number of queens.
typedef struct {
  int n, heavy;
  bool balanced;    // the colours have as many each, so either may be called heavy
  int outer_parity; // of the outer rows in a lap's first term
  int row_width[2]; // of the OUTER and the INNER half
  int width[2];     // of the EVEN and the ODD columns
  int queens[2];    // heavy ones, on the EVEN and the ODD columns: so on the OUTER and INNER rows
} Class;

// Returns false if no solution of the board can have that many heavy queens.
bool class_make(int n, int heavy, Class *kind);

// The queens that a colour has on the columns of one parity.
static inline int queens_of(const Class *kind, Colour colour, int parity) {
  return colour == HEAVY ? kind->queens[parity] : kind->width[parity] - kind->queens[parity];
}

// True if the heavy colour cannot fit on these rows, whatever its columns.
bool rows_are_hopeless(const Class *kind, uint32_t rows);

// The lines of one parity as a half, and back again.
uint32_t half_of(uint32_t lines, int parity);
uint32_t lines_of(uint32_t half, int parity);

// The least of a half's rotations.
uint32_t necklace_of(uint32_t set, int width);

// The sets of `size` lines out of `width`; 0 if there are none.
uint32_t binomial(int width, int size);

// The next greater set of as many members, or a number past every half.
static inline uint32_t next_set(uint32_t set) {
  const uint32_t carried = set + lowest_bit(set);
  return set ? carried | (set ^ carried) >> (lowest_index(set) + 2) : UINT32_MAX;
}

#define FOR_EACH_SET(set, width, size)                                                             \
  for (uint32_t set = low_bits(size); (set) <= low_bits(width); (set) = next_set(set))

// How a version of the units cuts one class.
typedef struct {
  Class kind;
  int version;   // of the rules, which are the same from 2 on
  bool by_rings; // or else by laps

  uint32_t tiles[2]; // laps: of the EVEN and the ODD column sets

  int longest_arc;  // rings: the most cuts that a unit takes on either axis
  int settled_rows; // rings: how many of the partner's rows a unit settles as heavy or light
} ClassPlan;

// Fills in the rest of a plan that has its `kind`.
void class_plan_make(ClassPlan *plan, int version);

// A guess at the placements on one row set and one column set.
double typical_cell(int width, int queens);

// The other boards keep version 2.
bool has_version_3(int n);

#endif
