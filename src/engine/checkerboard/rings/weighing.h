// For the matches kernel only: weighs hits, given their places.
//
//   sum += weight[place], for each place that is listed
//
// The weights lie far and wide, so each is first fetched, and is added some dozens of hits later.
// Both happen inside the loops that find the hits, whose work then hides the cache's misses.
#ifndef ENGINE_CHECKERBOARD_RINGS_WEIGHING_H
#define ENGINE_CHECKERBOARD_RINGS_WEIGHING_H

#include "base/invariant.h"
#include "engine/checkerboard/rings/partners.h"
#include "engine/checkerboard/tuning.h"
#include "simd/simd.h"

// The scales weigh hits. Of the `count` places that are listed, the first `fetched` have had their
// weights asked for, and the first `added` are in the sum.
typedef struct {
  const int16_t *weights;
  uint32_t *places;
  size_t count, fetched, added;
  uint64_t sum;
} Scales;

typedef struct {
  const Partners *partners;
  HitQueue queue;
  Matches *matches;
  Scales scales; // a loop works on a copy, which can stay in registers
} Matcher;

// Pieces of one colour and size.
typedef struct {
  const uint32_t *lines, *places;
  size_t count;
} Run;

static inline Run run_part(Run run, size_t first, size_t most) {
  return (Run){run.lines + first, run.places + first, LESSER(run.count - first, most)};
}

ALWAYS_INLINE void scales_list(Scales *scales, Selection hits, Lanes places) {
  INVARIANT(scales->count + LANE_COUNT <= PLACES_ROOM);
  lanes_store_selected(scales->places + scales->count, hits, places);
  scales->count += hits.count;
}

ALWAYS_INLINE void scales_add(Scales *scales, size_t count) {
  INVARIANT(scales->added + count <= scales->count);
  const uint32_t *places = scales->places + scales->added;
  uint64_t sum = 0; // apart, so that one vector's chain of additions need not wait for the last's
#pragma GCC unroll 16
  for (size_t i = 0; i < count; i++) {
    const uint32_t weight = (uint32_t)scales->weights[places[i]];
    sum += weight;
    KEEP_SCALAR(sum);
  }
  scales->sum += sum;
  scales->added += count;
}

ALWAYS_INLINE void scales_add_arrived(Scales *scales, size_t count) {
  if (scales->added + HITS_IN_FLIGHT <= scales->fetched)
    scales_add(scales, count);
}

// Takes `count` places one stage further, unless that would leave fewer than `left` of the newest.
// Some must be left, since a load of what was just stored has to wait.
ALWAYS_INLINE bool scales_step(Scales *scales, size_t count, size_t left) {
  if (scales->fetched + count + left > scales->count)
    return false;
#pragma GCC unroll 16
  for (size_t i = 0; i < count; i++) {
    size_t place = scales->places[scales->fetched + i];
    KEEP_SCALAR(place);
    __builtin_prefetch(scales->weights + place);
  }
  scales->fetched += count;
  scales_add_arrived(scales, count);
  return true;
}

// TOO_HEAVY reads as 2^32 - 1, which no list's other weights add up to. So the sum itself tells
// whether one was met, and the loop needs no test.
_Static_assert((uint64_t)PLACES_ROOM *INT16_MAX < UINT32_MAX, "see above");

static void weigh_all(Matcher *matcher) {
  const Weights *weights = &matcher->partners->weights;
  Scales scales = matcher->scales;
  while (scales_step(&scales, LANE_COUNT, 0))
    continue;
  scales_add(&scales, scales.count - scales.added);
  uint64_t mended = 0;
  for (const uint32_t *place = scales.places; scales.sum >= UINT32_MAX; place++) {
    INVARIANT(place < scales.places + scales.count);
    if (scales.weights[*place] == TOO_HEAVY) {
      scales.sum -= UINT32_MAX;
      mended += weights->wide[*place];
    }
  }
  matcher->matches->sum += scales.sum + mended;
  matcher->matches->hits += scales.count;
  matcher->scales = (Scales){.weights = scales.weights, .places = scales.places};
}

// Takes a loop's copy back, and leaves room for the hits of a whole queue.
ALWAYS_INLINE void scales_return(Matcher *matcher, Scales scales) {
  while (scales_step(&scales, LANE_COUNT, WAITING_HITS))
    continue;
  matcher->scales = scales;
  if (scales.count >= LISTED_PLACES)
    weigh_all(matcher);
}

#endif
