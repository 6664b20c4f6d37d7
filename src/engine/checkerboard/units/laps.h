// Units by laps: which row sets and column sets each counts, and for how many each stands.
//
//   subtotal = sum over the lap's terms R, and over the tiles' column sets C, of
//              weight(R) * weight(C) * heavy(R, C) * light(~R, ~C)
#ifndef ENGINE_CHECKERBOARD_UNITS_LAPS_H
#define ENGINE_CHECKERBOARD_UNITS_LAPS_H

#include "engine/checkerboard/units/class.h"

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

// One lap, with a tile of the even column sets and a tile of the odd ones.
typedef struct {
  const ClassPlan *plan;
  uint32_t outer;
  uint32_t tile[2];
  Lap lap;
} LapUnit;

// How a half of the heavy columns counts. A pair of halves weighs the product of their weights, and
// twice that unless either is tied.
typedef struct {
  unsigned weight; // 0 if another set stands for this one
  bool tied;
} ColumnWeight;

// The column sets of one parity that a unit counts, in rising order.
typedef struct {
  uint32_t count;
  uint16_t sets[MOST_HALF_SETS];
  ColumnWeight weights[MOST_HALF_SETS];
} ColumnSets;

// A rank that no rotation or reflection changes, nor in a balanced class the complement. It is the
// least of those images, and laps start from the outer halves that are their own score.
uint32_t score_of(const Class *kind, uint32_t set, int width);

// Whether lap_make gives any terms; quicker. `outer` must be its own score.
bool lap_exists(const Class *kind, uint32_t outer, uint32_t inner);
void lap_make(const Class *kind, uint32_t outer, uint32_t inner, Lap *lap);

void lap_columns(const LapUnit *unit, int parity, ColumnSets *columns);

#endif
