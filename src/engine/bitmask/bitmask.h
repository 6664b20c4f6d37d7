// The bitmask engine's prefixes: its kernel counts all below one, and its splitter lists them.
#ifndef ENGINE_BITMASK_BITMASK_H
#define ENGINE_BITMASK_BITMASK_H

#include "engine/stacks.h"
#include "simd/choice.h"

// The first few rows of a search.
typedef struct {
  int rows; // filled so far
  Front front;
  uint8_t queens[NQ_MAX_N];
} Prefix;

static inline Prefix prefix_empty(int n) {
  return (Prefix){.front = front_empty(n)};
}

// The squares still open `ahead` rows past the next one.
static inline uint32_t prefix_open(const Prefix *prefix, const Constraints *board, int ahead) {
  return front_safe(prefix->front, ahead) & board->allowed[prefix->rows + ahead];
}

static inline Prefix prefix_extend(Prefix prefix, const Constraints *board, uint32_t square) {
  prefix.queens[prefix.rows++] = (uint8_t)lowest_index(square);
  prefix.front = front_after(board->rule, prefix.front, square);
  return prefix;
}

// The search states that wait on one row: a front, and the squares not yet tried. Those allow for
// the front's leaps already, and only superqueens use `later_leaps`.
typedef struct {
  uint32_t columns[STACK_ROOM], rising[STACK_ROOM], falling[STACK_ROOM], moves[STACK_ROOM];
  uint32_t later_leaps[STACK_ROOM];
} RowStates;

typedef struct {
  // Sets nodes[r], for each r from prefix->rows to n, to the ways found to fill r rows; so nodes[n]
  // is the solutions. With `prune` it drops states that cannot be finished, and the levels between
  // fall short of the whole tree's. `rows` is scratch for n + 1 rows.
  nq_status (*search)(RowStates *rows, const Constraints *board, const Prefix *prefix, bool prune,
                      const Poll *poll, uint64_t nodes[NQ_MAX_VALUES]);
} BitmaskKernel;

SIMD_DECLARE(BitmaskKernel, bitmask_kernel);

// ---- splitter.c: a unit is a legal way to fill the first `depth` rows, in
// lexicographic order. The first two rows are halved by the mirror, and deeper rows cut those
// prefixes further.

// A shallower prefix, from which the units below it are found without a list of them all.
typedef struct {
  Prefix prefix;
  uint32_t first_unit;
  float unit_cost;
} Waypoint;

typedef struct {
  int depth;
  bool mirrored; // each unit stands for its mirror image too
  uint32_t prefixes;
  uint32_t waypoint_count;
  Waypoint waypoints[];
} PrefixIndex;

// Returns NULL if memory is short.
PrefixIndex *prefix_index_make(const Constraints *board);
Prefix prefix_index_find(const PrefixIndex *index, const Constraints *board, uint64_t unit);
Stratum prefix_index_stratum(const PrefixIndex *index, uint64_t unit);

// The ways to fill the first `rows` rows of the whole board, for rows up to the index's depth.
uint64_t count_prefixes(const Constraints *board, int rows);

#endif
