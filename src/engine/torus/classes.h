// The symmetries of the torus, for n coprime to 6, and what they let a search leave out.
//
// A solution stays one under a shift, under multiplying both coordinates by a unit, and under the
// maps that permute the four directions of attack: the reflections and (r, c) -> (r + c, r - c).
// That makes 8 n^2 phi(n) symmetries. Of each class only the least solution is counted, by the
// lexicographic order of its columns, and it weighs as much as the class has members.
//
// Its first queen is in column 0. The columns of the next two are its start. No three of its queens
// can be an image of a lesser start, or it would not be the least, so such triples are barred.
#ifndef ENGINE_TORUS_CLASSES_H
#define ENGINE_TORUS_CLASSES_H

#include "engine/engine.h"
#include "simd/choice.h"

// The symmetries that fix the square (0, 0), each as a matrix.
typedef struct {
  int n, count;
  int matrices[8 * NQ_MAX_N][2][2];
} Symmetries;

void symmetries_make(Symmetries *symmetries, int n);

// The size of a solution's class if it is the least there, or else 0. columns[0] must be 0.
uint64_t class_weight(const Symmetries *symmetries, const int *columns);

typedef struct {
  const Symmetries *symmetries;
  uint64_t sum;
} Weighing;

// Adds a solution's class_weight to a Weighing.
void weigh_class(const int *columns, void *weighing);

// With queens on (0, 0) and (r, c), beside[r][c] has the squares of each row that a third may not
// take. beside[0][0] has those that the first attacks. The n rows are there twice over, so that
// reading from a later place shifts them round the torus.
typedef struct {
  uint32_t beside[NQ_MAX_N][NQ_MAX_N][2 * NQ_MAX_N];
} Bars;

// Leaves only the attacks.
void bars_clear(Bars *bars, int n);

// Bars every image of the queens on (0, 0), (1, second) and (2, third).
void bars_add_start(Bars *bars, const Symmetries *symmetries, int second, int third);

// The squares of `row` that the queens of the rows above leave open.
uint32_t bars_open_in_row(const Bars *bars, int n, const int *columns, int row);

// Brings a number from -n to 2n - 1 onto the torus.
static inline int wrapped(int value, int n) {
  return value < 0 ? value + n : value >= n ? value - n : value;
}

// Moves one mask, or a vector of them, from 0 to n - 1 columns round the torus. Bits past the edge
// may be set.
#define MOVED_ROUND(squares, columns, n) ((squares) << (columns) | (squares) >> ((n) - (columns)))

typedef struct {
  // Adds to `yield` the class weights of the solutions within `board`, and the queens placed. The
  // board must allow only column 0 in its first row, and `bars` only triples of lesser starts.
  nq_status (*search)(const Constraints *board, const Symmetries *symmetries, const Bars *bars,
                      const Poll *poll, Yield *yield);
} TorusKernel;

SIMD_DECLARE(TorusKernel, torus_kernel);

#endif
