// For the matches kernel only: matches short runs, a fragment against a vector of fragments.
//
//   x and y match if x.lines & (y.lines | required) == required & ~y.lines
#ifndef ENGINE_CHECKERBOARD_RINGS_DIRECT_H
#define ENGINE_CHECKERBOARD_RINGS_DIRECT_H

#include "engine/checkerboard/rings/weighing.h"

// Fragments are tested before the hits of any are stored. Where speculative store bypass is off, as
// on many cloud machines, a load must wait until the address of each earlier store is known.
enum { TESTED_TOGETHER = 4 };

// What a vector of fragments demands. Of the `watched` lines, a fragment that matches one holds
// just those `wanted`.
typedef struct {
  Lanes watched, wanted, places;
} Demands;

ALWAYS_INLINE void list_hits(HitPipeline *pipeline, Demands ys, Run xs, size_t first,
                             size_t together) {
  Selection hits[TESTED_TOGETHER];
  Lanes places[TESTED_TOGETHER];
#pragma GCC unroll 4
  for (size_t i = 0; i < together; i++) {
    hits[i] = lanes_select(lanes_all(1), (ys.watched & xs.lines[first + i]) ^ ys.wanted);
    places[i] = ys.places + xs.places[first + i];
  }
#pragma GCC unroll 4
  for (size_t i = 0; i < together; i++)
    pipeline_list(pipeline, hits[i], places[i]);
}

static void match_directly(Matcher *matcher, Run xs, Run ys, uint32_t required) {
  for (size_t at = 0; at < ys.count; at += LANE_COUNT) {
    const Lanes lines = lanes_load(ys.lines + at), present = lanes_first(ys.count - at);
    const Demands demands = {(lines | required) & present, (~lines & required) | ~present,
                             lanes_load(ys.places + at)};
    for (size_t i = 0; i < xs.count;) {
      HitPipeline pipeline = matcher->pipeline;
      INVARIANT(pipeline.count < LISTED_PLACES);
      const size_t end = LESSER(xs.count, i + QUEUED_WORDS);
      for (; i + TESTED_TOGETHER <= end; i += TESTED_TOGETHER)
        list_hits(&pipeline, demands, xs, i, TESTED_TOGETHER);
      for (; i < end; i++)
        list_hits(&pipeline, demands, xs, i, 1);
      pipeline_return(matcher, pipeline);
    }
  }
}

#endif
