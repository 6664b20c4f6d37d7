// Which row sets and column sets are counted, and for how many each stands. docs/algorithms.md
// explains the method and its words.
//
// The colour with more queens is "heavy". Its queens on even columns come from the "outer" half of
// the rows (the even ones or the odd ones), and those on odd columns from the "inner" half. A half
// is a set of up to 16 lines, numbered within their parity.
//
// Everything here fixes the units' subtotals, and so belongs to the checkpoint format.
#ifndef ENGINE_CHECKERBOARD_SYMMETRY_H
#define ENGINE_CHECKERBOARD_SYMMETRY_H

#include "nqueens.h"

#include <stdbool.h>

enum { EVEN, ODD, MOST_HALF = NQ_MAX_N / 2 };
enum { OUTER, INNER };

// The solutions in which the heavy colour has a given number of queens.
typedef struct {
  int n, heavy;
  bool balanced;    // the colours have as many each, so either may be called heavy
  int outer_parity; // of the outer rows in a lap's first term
  int row_width[2]; // of the OUTER and the INNER half
  int width[2];     // of the EVEN and the ODD columns
  int queens[2];    // heavy ones, on the EVEN and the ODD columns: so on the OUTER and INNER rows
} Class;

// One way to give the rows to the heavy colour. It is black if its outer rows are the even ones.
typedef struct {
  uint32_t rows;
  int outer_parity;
  unsigned weight;
} Term;

// Row sets that follow each other round a ring. From one term to the next, one colour's rows often
// just slide along the board, which changes none of its counts.
typedef struct {
  unsigned weight; // on top of each term's own
  int term_count;  // 0 if another lap stands for this one
  Term terms[NQ_MAX_N];
} Lap;

// How a half of the heavy columns counts. A pair of halves weighs the product of their weights, and
// twice that unless either is tied.
typedef struct {
  unsigned weight; // 0 if another set stands for this one
  bool tied;
} ColumnWeight;

// Returns false if no solution of the board can have that many heavy queens.
bool class_make(int n, int heavy, Class *kind);

// The least of a half's rotations.
uint32_t necklace_of(uint32_t set, int width);

// A rank that no rotation or reflection changes, nor in a balanced class the complement. It is the
// least of those images, and laps start from the outer halves that are their own score.
uint32_t score_of(const Class *kind, uint32_t set, int width);

// Whether lap_make gives any terms; quicker. `outer` must be its own score.
bool lap_exists(const Class *kind, uint32_t outer, uint32_t inner);
void lap_make(const Class *kind, uint32_t outer, uint32_t inner, Lap *lap);

// For the laps of `outer`.
ColumnWeight column_weight(const Class *kind, uint32_t outer, int parity, uint32_t set);

// The lines of one parity, as a half.
uint32_t half_of(uint32_t lines, int parity);

// True if the heavy colour cannot fit on these rows, whatever its columns.
bool rows_are_hopeless(const Class *kind, uint32_t rows);

#endif
