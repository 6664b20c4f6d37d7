// For the matches kernel only: adds up the weights of the hits in a queue.
#ifndef ENGINE_CHECKERBOARD_RINGS_WEIGHING_H
#define ENGINE_CHECKERBOARD_RINGS_WEIGHING_H

#include "engine/checkerboard/rings/partners.h"
#include "simd/simd.h"

typedef struct {
  const Partners *partners;
  HitQueue *queue;
  Matches *matches;
} Matcher;

// TOO_HEAVY reads as 2^32 - 1, which no queue's other weights add up to. So the sum itself tells
// whether one was met, and the loop needs no test.
_Static_assert((uint64_t)QUEUE_ROOM *INT16_MAX < UINT32_MAX, "see above");

// For a queue whose origins are the hits' places in the weights.
static inline void weigh_places(const Matcher *matcher, size_t count) {
  const Weights *weights = &matcher->partners->weights;
  const int16_t *narrow = weights->narrow;
  const uint32_t *places = matcher->queue->origins;
  uint64_t sum = 0, mended = 0;
#pragma GCC unroll 8
  for (size_t hit = 0; hit < count; hit++) {
    const uint32_t weight = (uint32_t)narrow[places[hit]];
    sum += weight;
    KEEP_SCALAR(sum);
  }
  for (const uint32_t *place = places; sum >= UINT32_MAX; place++) {
    if (narrow[*place] == TOO_HEAVY) {
      sum -= UINT32_MAX;
      mended += running_sum_at(&weights->wide[*place / weights->stride], *place % weights->stride);
    }
  }
  matcher->matches->sum += sum + mended;
  matcher->matches->hits += count;
}

// Turns a vector of words at `head` into their lowest hits, in place, and queues what is left of
// them at `tail`. A hit is the number of one piece and the place of the other. Returns the new
// tail.
ALWAYS_INLINE size_t take_lowest_hits(HitQueue *queue, size_t head, size_t tail) {
  const Lanes words = lanes_load(queue->words + head), origins = lanes_load(queue->origins + head);
  const Lanes hits = lanes_lowest_bit(words), rest = words ^ hits;
  lanes_store(queue->words + head, lanes_bit_index(hits) * LANE_COUNT + origins % LANE_COUNT);
  lanes_store(queue->origins + head, origins / LANE_COUNT);
  const Selection more = lanes_select(rest, lanes_all(0));
  lanes_store_selected(queue->words + tail, more, rest);
  lanes_store_selected(queue->origins + tail, more, origins);
  return tail + more.count;
}

// Works out the hits' places, and starts their weights on their way from the cache.
ALWAYS_INLINE void place_hits(HitQueue *queue, const uint32_t *places, const int16_t *weights,
                              size_t first, size_t count) {
  const uint32_t *numbers = queue->words + first;
  uint32_t *origins = queue->origins + first;
#pragma GCC unroll 8
  for (size_t hit = 0; hit < count; hit++) {
    size_t place = origins[hit] + places[numbers[hit]];
    KEEP_SCALAR(place);
    origins[hit] = (uint32_t)place;
    __builtin_prefetch(weights + place);
  }
}

// For a queue of words that are not zero. Bit b of one is a hit with the piece whose place is
// places[b * LANE_COUNT + lane], and its origin is the other piece's place * LANE_COUNT + lane.
// Placing follows a little behind in the same loop, so that the cache's misses hide in its work.
static inline void weigh_words(const Matcher *matcher, const uint32_t *places, size_t tail) {
  enum { LAG = 2 * LANE_COUNT };
  HitQueue *queue = matcher->queue;
  const int16_t *weights = matcher->partners->weights.narrow;
  size_t head = 0;
  for (; head + LANE_COUNT <= tail; head += LANE_COUNT) {
    tail = take_lowest_hits(queue, head, tail);
    if (head >= LAG)
      place_hits(queue, places, weights, head - LAG, LANE_COUNT);
  }
  const size_t placed = head >= LAG ? head - LAG : 0;
  while (head < tail) {
    const size_t end = tail;
    lanes_store(queue->words + tail, lanes_all(0));
    tail = take_lowest_hits(queue, head, tail);
    head = end;
  }
  place_hits(queue, places, weights, placed, tail - placed);
  weigh_places(matcher, tail);
}

#endif
