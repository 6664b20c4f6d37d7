// The rule of attack, for every search that holds rows as masks. Bit c of a mask is column c.
//
// The reference engines and the check of a board keep their own, so that they can be held against
// the rest. The checkerboard and symmetric engines count lines and not squares.
#ifndef BOARD_ATTACK_H
#define BOARD_ATTACK_H

#include "base/bits.h"

typedef enum {
  RULE_QUEEN,
  RULE_SUPERQUEEN, // she also leaps as a knight
  RULE_TORUS       // her diagonals wrap round the edges
} Rule;

// The macros work alike on one mask and on a vector of them.

// Where the queens in `squares` leap to, `distance` rows away, which is 1 or 2.
#define LEAPS(rule, squares, distance)                                                             \
  ((rule) == RULE_SUPERQUEEN ? (squares) << (3 - (distance)) | (squares) >> (3 - (distance))       \
                             : (squares)&0)

// What a queen on `square` attacks in a row that is from 1 to n - 1 rows away. Bits past the edge
// may be set.
static inline uint64_t attacked_in_row(Rule rule, int n, uint64_t square, int distance) {
  uint64_t attacked = square | square << distance | square >> distance;
  if (rule == RULE_TORUS)
    attacked |= square << (n - distance) | square >> (n - distance);
  return distance <= 2 ? attacked | LEAPS(rule, square, distance) : attacked;
}

// A search that fills the rows from the top needs less: a front, which is all that the queens so
// far mean to the rows below. It serves the rules under which nothing wraps.
//
//   columns      that are still free
//   rising       the next row's squares under attack along r + c; they move down a bit a row
//   falling      those along r - c; they move up
//   leaps        the next row's squares that a queen leaps to
//   later_leaps  those of the row after it
#define FRONT_OF(Squares)                                                                          \
  struct {                                                                                         \
    Squares columns, rising, falling, leaps, later_leaps;                                          \
  }

typedef FRONT_OF(uint32_t) Front;

// The initialiser of the front that follows a queen on `square` of the next row.
#define FRONT_AFTER(rule, front, square)                                                           \
  {                                                                                                \
    (front).columns ^ (square), ((front).rising | (square)) >> 1,                                  \
        ((front).falling | (square)) << 1, (front).later_leaps | LEAPS(rule, square, 1),           \
        LEAPS(rule, square, 2)                                                                     \
  }

// The squares under attack `ahead` rows past the next, other than along columns.
#define FRONT_ATTACKS(front, ahead)                                                                \
  ((front).rising >> (ahead) | (front).falling << (ahead) |                                        \
   ((ahead) == 0   ? (front).leaps                                                                 \
    : (ahead) == 1 ? (front).later_leaps                                                           \
                   : (front).leaps & 0))

static inline Front front_empty(int n) {
  return (Front){.columns = low_bits(n)};
}

static inline Front front_after(Rule rule, Front front, uint32_t square) {
  return (Front)FRONT_AFTER(rule, front, square);
}

// The safe squares `ahead` rows past the next.
static inline uint32_t front_safe(Front front, int ahead) {
  return front.columns & ~FRONT_ATTACKS(front, ahead);
}

#endif
