// The heavy colour at one cut of a ring unit:
//
//   sum over the anchors A, and their partners P, of role(A, P) * weight(P's rows and columns)
//
// No list of heavy placements is ever stored. The anchors go in chunks, whose fragments are matched
// a signature at a time, so that one band of the weights serves the whole chunk from the cache.
#ifndef ENGINE_CHECKERBOARD_RINGS_ANCHORS_H
#define ENGINE_CHECKERBOARD_RINGS_ANCHORS_H

#include "engine/checkerboard/dense/dense.h"
#include "engine/checkerboard/rings/partners.h"

enum { MOST_CHUNK_ANCHORS = 256 };

typedef struct {
  Buffer queue[3]; // for a HitQueue
  Chunk chunk;
  AnchorRuns runs[MOST_CHUNK_ANCHORS];
  // The last cut's anchors, with their rows and their columns from 0. Most cuts only slide them.
  uint32_t anchor_lines[2];
  size_t anchor_count;
  Buffer anchors;
  Cells anchor_cell;
} AnchorRoom;

void anchor_room_release(AnchorRoom *room); // it can be used again

// The layouts say which partners count. It borrows the dense join's room for a list.
nq_status weigh_partners(AnchorRoom *room, Dense *dense, const RingUnit *unit, const Cut cuts[2],
                         const Layout layouts[2], Weights weights, const Poll *poll, uint128 *sum);

#endif
