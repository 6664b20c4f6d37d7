// The bitmask kernel, which counts all that lies below a prefix.
#ifndef ENGINE_BITMASK_SEARCH_H
#define ENGINE_BITMASK_SEARCH_H

#include "engine/bitmask/prefix.h"
#include "engine/engine.h"
#include "simd/choice.h"

enum {
  PASS_STATES = 256, // states that one pass takes; two rows' worth should sit in the L1 cache
  ROW_ROOM = 2 * PASS_STATES + 16 // one pass's children on top of a full row, and spare lanes
};

// The search states that wait on one row: a Prefix's three masks, and the squares not yet tried.
typedef struct {
  uint32_t columns[ROW_ROOM], rising[ROW_ROOM], falling[ROW_ROOM], moves[ROW_ROOM];
} RowStates;

typedef struct {
  // Sets nodes[r], for each r from prefix->rows to n, to the ways found to fill r rows; so nodes[n]
  // is the solutions. With `prune` it drops states that cannot be finished, and the levels between
  // fall short of the whole tree's. `rows` is scratch for n + 1 rows.
  nq_status (*search)(RowStates *rows, const Constraints *board, const Prefix *prefix, bool prune,
                      const Poll *poll, uint64_t nodes[NQ_MAX_VALUES]);
} BitmaskKernel;

SIMD_DECLARE(BitmaskKernel, bitmask_kernel);

#endif
