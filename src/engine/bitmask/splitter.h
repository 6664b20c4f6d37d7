// The bitmask engine's units: every legal way to fill the first `depth` rows, in lexicographic
// order. The first two rows are halved by the mirror, and deeper rows cut those prefixes further.
#ifndef ENGINE_BITMASK_SPLITTER_H
#define ENGINE_BITMASK_SPLITTER_H

#include "engine/bitmask/search.h"
#include "engine/engine.h"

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
