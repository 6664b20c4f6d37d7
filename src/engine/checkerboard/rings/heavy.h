// The heavy colour at one cut of a ring unit:
//
//   sum over the anchors A, and their partners P, of role(A, P) * weight(P's rows and columns)
//
// No list of heavy placements is ever stored. The anchors go in chunks, whose pieces are matched a
// signature at a time, so that one part of the weights serves the whole chunk from the cache.
#ifndef ENGINE_CHECKERBOARD_RINGS_HEAVY_H
#define ENGINE_CHECKERBOARD_RINGS_HEAVY_H

#include "engine/checkerboard/dense/dense.h"
#include "engine/checkerboard/rings/partners.h"

enum { MOST_CHUNK_ANCHORS = 256 };

typedef struct {
  Buffer queue[3]; // for a HitQueue
  Store store;
  Stock stocks[MOST_CHUNK_ANCHORS];
  // The last cut's anchors, with their rows and their columns from 0. Most cuts only slide them.
  uint32_t anchor_lines[2];
  size_t anchor_count;
  Buffer anchors;
  Cells anchor_cell;
} Heavy;

void heavy_start(Heavy *heavy);
void heavy_release(Heavy *heavy); // it can be used again

// The layouts say which partners count. It borrows the dense join's room for a list.
nq_status heavy_sum(Heavy *heavy, Dense *dense, const RingUnit *unit, const Cut cuts[2],
                    const Layout layouts[2], Weights weights, const Poll *poll, uint128 *sum);

#endif
