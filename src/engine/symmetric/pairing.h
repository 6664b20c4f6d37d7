// Quarter-turn solutions as pairings.
//
// The rows of the top half are numbered from the middle outwards, from 0. Each stands for four
// lines: itself and the row and two columns that it turns into. An orbit of four queens takes the
// lines of two numbers i < j, and the diagonals at two distances from the centre, j - i and
// i + j + gap, where the gap is 1 on an even board and 2 on an odd one. Its mirror image takes the
// very same lines (Ahrens). So the solutions with k orbits are 2^k times the ways to pair off the
// 2k numbers such that all those distances differ.
#ifndef ENGINE_SYMMETRIC_PAIRING_H
#define ENGINE_SYMMETRIC_PAIRING_H

#include "engine/stacks.h"
#include "simd/choice.h"

enum { MOST_PAIRS = WIDEST_BOARD / 4 };

typedef struct {
  uint32_t single;    // the numbers not yet paired
  uint64_t distances; // that are taken
} Pairing;

// The pairings that wait on one level. Distances below 32 are near and the rest far. `moves` are
// the partners that the least single number has yet to try.
typedef struct {
  uint32_t single[STACK_ROOM], near[STACK_ROOM], far[STACK_ROOM], moves[STACK_ROOM];
} PairingStack;

typedef struct {
  // Adds to `yield` the ways to finish a pairing that has a pair or more to go, and the pairs
  // tried. `stacks` is scratch for MOST_PAIRS levels.
  nq_status (*search)(PairingStack *stacks, int gap, Pairing start, const Poll *poll, Yield *yield);
} PairingKernel;

SIMD_DECLARE(PairingKernel, pairing_kernel);

// Pairs the least single number with `greater`.
static inline Pairing pairing_after(Pairing pairing, int gap, int greater) {
  const int lesser = lowest_index(pairing.single);
  pairing.single ^= 1U << lesser | 1U << greater;
  pairing.distances |= UINT64_C(1) << (greater - lesser) | UINT64_C(1) << (greater + lesser + gap);
  return pairing;
}

// Those that the least single number can take. There must be a single number.
static inline uint32_t pairing_partners(Pairing pairing, int gap) {
  const int least = lowest_index(pairing.single);
  return pairing.single & (pairing.single - 1) &
         ~(uint32_t)(pairing.distances << least | pairing.distances >> (least + gap));
}

// ---- The plain recount of both engines, which shares no search code with either

// Where a row's queen is sought. Under a quarter turn the left half has one of each orbit and its
// mirror image.
typedef enum { WHOLE_ROW, LEFT_HALF } Reach;

// The solutions with the task's symmetry that have queens on the given squares, which count from 0.
nq_status symmetric_recount(const Task *task, const nq_square *given, int given_count, Reach reach,
                            const Poll *poll, uint64_t *solutions);

#endif
