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

// A hit's place in the weights is its origin plus, if there are `places`, the one that its word
// names.
ALWAYS_INLINE uint32_t place_of_hit(const HitQueue *queue, const uint32_t *places, size_t hit) {
  return queue->origins[hit] + (places ? places[queue->words[hit]] : 0);
}

// TOO_HEAVY reads as 2^32 - 1, which no queue's other weights add up to. So the sum itself tells
// whether one was met, and the loop needs no test.
_Static_assert(sizeof(((HitQueue *)0)->words) / 4 * INT16_MAX < UINT32_MAX, "see above");

ALWAYS_INLINE uint64_t sum_narrow(const HitQueue *queue, const uint32_t *places,
                                  const int16_t *weights, size_t first, size_t end) {
  uint64_t sum = 0;
#pragma GCC unroll 8
  for (size_t hit = first; hit < end; hit++) {
    sum += (uint32_t)(int32_t)weights[place_of_hit(queue, places, hit)];
    KEEP_SCALAR(sum);
  }
  return sum;
}

// Takes the sum_narrow of the queue's `count` hits, and mends it where a weight was too heavy.
static inline void add_hits(const Matcher *matcher, const uint32_t *places, size_t count,
                            uint64_t sum) {
  const Weights *weights = &matcher->partners->weights;
  uint64_t mended = 0;
  for (size_t hit = 0; sum >= UINT32_MAX; hit++) {
    const uint32_t place = place_of_hit(matcher->queue, places, hit);
    if (weights->narrow[place] == TOO_HEAVY) {
      sum -= UINT32_MAX;
      mended += running_sum_at(&weights->wide[place / weights->stride], place % weights->stride);
    }
  }
  matcher->matches->sum += sum + mended;
  matcher->matches->hits += count;
}

// For a queue whose origins are whole places.
static inline void weigh_places(const Matcher *matcher, size_t count) {
  add_hits(matcher, NULL, count,
           sum_narrow(matcher->queue, NULL, matcher->partners->weights.narrow, 0, count));
}

// Turns a vector of words at `head` into their lowest hits, in place, and queues what is left of
// them at `tail`. Returns the new tail.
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

// For a queue of words that are not zero. Bit b of one is a hit with the piece whose place is
// places[b * LANE_COUNT + lane], and its origin is the other piece's place * LANE_COUNT + lane.
// The lookups follow a little behind in the same loop, so that their misses hide in its work.
static inline void weigh_words(const Matcher *matcher, const uint32_t *places, size_t tail) {
  enum { LAG = 2 * LANE_COUNT };
  HitQueue *queue = matcher->queue;
  const int16_t *weights = matcher->partners->weights.narrow;
  if (!places)
    __builtin_unreachable();
  uint64_t sum = 0;
  size_t head = 0;
  for (; head + LANE_COUNT <= tail; head += LANE_COUNT) {
    tail = take_lowest_hits(queue, head, tail);
    if (head >= LAG)
      sum += sum_narrow(queue, places, weights, head - LAG, head - LAG + LANE_COUNT);
  }
  const size_t weighed = head >= LAG ? head - LAG : 0;
  while (head < tail) {
    const size_t end = tail;
    lanes_store(queue->words + tail, lanes_all(0));
    tail = take_lowest_hits(queue, head, tail);
    head = end;
  }
  add_hits(matcher, places, tail, sum + sum_narrow(queue, places, weights, weighed, tail));
}

#endif
