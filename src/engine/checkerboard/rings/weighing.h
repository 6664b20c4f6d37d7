// For the matches kernel only: weighs hits, given their places.
//
//   sum += weight[place], for each place that is listed
//
// The weights lie far and wide, so each is first fetched, and is added some dozens of hits later.
// Both happen inside the loops that find the hits, whose work then hides the cache's misses.
#ifndef ENGINE_CHECKERBOARD_RINGS_WEIGHING_H
#define ENGINE_CHECKERBOARD_RINGS_WEIGHING_H

#include "base/error.h"
#include "engine/checkerboard/rings/partners.h"
#include "engine/checkerboard/tuning.h"
#include "simd/simd.h"

// Of the `count` places that are listed, the first `fetched` have had their
// weights asked for, and the first `added` are in the sum.
typedef struct {
  const int16_t *weights;
  uint32_t *places;
  size_t count, fetched, added;
  uint64_t sum;
} HitPipeline;

typedef struct {
  const Partners *partners;
  HitQueue queue;
  Matches *matches;
  HitPipeline pipeline; // a loop works on a copy, which can stay in registers
} Matcher;

// Fragments of one colour and size.
typedef struct {
  const uint32_t *lines, *places;
  size_t count;
} Run;

static inline Run run_from(Run run, size_t first, size_t most) {
  return (Run){run.lines + first, run.places + first, LESSER(run.count - first, most)};
}

ALWAYS_INLINE void pipeline_list(HitPipeline *pipeline, Selection hits, Lanes places) {
  INVARIANT(pipeline->count + LANE_COUNT <= PLACES_ROOM);
  lanes_store_selected(pipeline->places + pipeline->count, hits, places);
  pipeline->count += hits.count;
}

ALWAYS_INLINE void pipeline_add(HitPipeline *pipeline, size_t count) {
  INVARIANT(pipeline->added + count <= pipeline->count);
  const uint32_t *places = pipeline->places + pipeline->added;
  uint64_t sum = 0; // apart, so that one vector's chain of additions need not wait for the last's
#pragma GCC unroll 16
  for (size_t i = 0; i < count; i++) {
    const uint32_t weight = (uint32_t)pipeline->weights[places[i]];
    sum += weight;
    KEEP_SCALAR(sum);
  }
  pipeline->sum += sum;
  pipeline->added += count;
}

ALWAYS_INLINE void pipeline_add_arrived(HitPipeline *pipeline, size_t count) {
  if (pipeline->added + HITS_IN_FLIGHT <= pipeline->fetched)
    pipeline_add(pipeline, count);
}

// Takes `count` places one stage further, unless that would leave fewer than `left` of the newest.
// Some must be left, since a load of what was just stored has to wait.
ALWAYS_INLINE bool pipeline_step(HitPipeline *pipeline, size_t count, size_t left) {
  if (pipeline->fetched + count + left > pipeline->count)
    return false;
#pragma GCC unroll 16
  for (size_t i = 0; i < count; i++) {
    size_t place = pipeline->places[pipeline->fetched + i];
    KEEP_SCALAR(place);
    __builtin_prefetch(pipeline->weights + place);
  }
  pipeline->fetched += count;
  pipeline_add_arrived(pipeline, count);
  return true;
}

// TOO_HEAVY reads as 2^32 - 1, which no list's other weights add up to. So the sum itself tells
// whether one was met, and the loop needs no test.
_Static_assert((uint64_t)PLACES_ROOM *INT16_MAX < UINT32_MAX, "see above");

static void weigh_all(Matcher *matcher) {
  const Weights *weights = &matcher->partners->weights;
  HitPipeline pipeline = matcher->pipeline;
  while (pipeline_step(&pipeline, LANE_COUNT, 0))
    continue;
  pipeline_add(&pipeline, pipeline.count - pipeline.added);
  uint64_t mended = 0;
  for (const uint32_t *place = pipeline.places; pipeline.sum >= UINT32_MAX; place++) {
    INVARIANT(place < pipeline.places + pipeline.count);
    if (pipeline.weights[*place] == TOO_HEAVY) {
      pipeline.sum -= UINT32_MAX;
      mended += weights->wide[*place];
    }
  }
  matcher->matches->sum += pipeline.sum + mended;
  matcher->matches->hits += pipeline.count;
  matcher->pipeline = (HitPipeline){.weights = pipeline.weights, .places = pipeline.places};
}

// Takes a loop's copy back, and leaves room for the hits of a whole queue.
ALWAYS_INLINE void pipeline_return(Matcher *matcher, HitPipeline pipeline) {
  while (pipeline_step(&pipeline, LANE_COUNT, WAITING_HITS))
    continue;
  matcher->pipeline = pipeline;
  if (pipeline.count >= LISTED_PLACES)
    weigh_all(matcher);
}

#endif
