// For the matches kernel only: matches long runs, where two registers can be a table of 32 words.
//
//   hits of x = table[0][x's first five lines] & table[1][its next five] & ...
//
// A word has a bit for each fragment of a "group" of 32, and a vector of the other run's fragments
// looks up its words with no load but its own. Since every word speaks of the same 32 fragments,
// their places are one more such table.
#ifndef ENGINE_CHECKERBOARD_RINGS_PERMUTED_H
#define ENGINE_CHECKERBOARD_RINGS_PERMUTED_H

#include "engine/checkerboard/rings/weighing.h"

enum { GROUP_FRAGMENTS = 2 * LANE_COUNT, TABLE_LINES = 5, LINE_TABLES = 7 };

// Both loops weigh hits, so that the cache is never left idle.
enum { HITS_A_STEP = LANE_COUNT / 2 };

// Two runs with fewer pairs than this do not repay the making of tables.
enum { FEWEST_TABLE_PAIRS = 512 };

// A table serves five lines. Its entry for a subset of them has the fragments that hold none of
// that subset, and each required line that the subset lacks.
typedef struct {
  Lanes tables[LINE_TABLES][2];
  Lanes places[2];
} Group;

// All ones in the entries of one half of a table whose subsets have the table's line `i`.
ALWAYS_INLINE Lanes entries_with(int i, unsigned half) {
  const Lanes numbers = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return -((numbers + half * LANE_COUNT) >> i & 1);
}

ALWAYS_INLINE void make_group(Group *group, Run ys, uint32_t required) {
  INVARIANT(ys.count > 0 && ys.count <= GROUP_FRAGMENTS);
  const Lanes lines[2] = {lanes_load(ys.lines), lanes_load(ys.lines + LANE_COUNT)};
  group->places[0] = lanes_load(ys.places);
  group->places[1] = lanes_load(ys.places + LANE_COUNT);
#pragma GCC unroll 7
  for (int table = 0; table < LINE_TABLES; table++) {
    Lanes *entries = group->tables[table];
    entries[0] = entries[1] = lanes_all(low_bits((int)ys.count));
#pragma GCC unroll 5
    for (int i = 0; i < LESSER(TABLE_LINES, 32 - table * TABLE_LINES); i++) {
      const uint32_t holders = lanes_pair_mask(lines, table * TABLE_LINES + i);
      entries[0] &= ~(entries_with(i, 0) & holders);
      entries[1] &= ~(entries_with(i, 1) & holders);
    }
  }
  for (; required; required &= required - 1) {
    const int line = lowest_index(required);
    const uint32_t holders = lanes_pair_mask(lines, line);
    for (unsigned half = 0; half < 2; half++)
      group->tables[line / TABLE_LINES][half] &= entries_with(line % TABLE_LINES, half) | holders;
  }
}

// Queues the words that have a hit, each with the place of its fragment of `xs`. Returns how many.
ALWAYS_INLINE size_t queue_words(Matcher *matcher, const Group *restrict group, Run xs) {
  const HitQueue queue = matcher->queue;
  HitPipeline pipeline = matcher->pipeline;
  INVARIANT(xs.count <= QUEUED_WORDS);
  size_t count = 0;
  for (size_t at = 0; at < xs.count; at += LANE_COUNT) {
    const Lanes lines = lanes_load(xs.lines + at), places = lanes_load(xs.places + at);
    Lanes words = lanes_first(xs.count - at);
#pragma GCC unroll 7
    for (int table = 0; table < LINE_TABLES; table++)
      words &= lanes_lookup(group->tables[table], lines >> table * TABLE_LINES);
    const Selection hit = lanes_select_nonzero(words);
    lanes_store_selected(queue.words + count, hit, words);
    lanes_store_selected(queue.origins + count, hit, places);
    count += hit.count;
    pipeline_step(&pipeline, HITS_A_STEP, 2 * LANE_COUNT);
  }
  matcher->pipeline = pipeline;
  return count;
}

// Each word gives its lowest hit, and what is left of it joins the queue again.
ALWAYS_INLINE void weigh_words(Matcher *matcher, const Group *group, size_t tail) {
  const HitQueue queue = matcher->queue;
  HitPipeline pipeline = matcher->pipeline;
  const Lanes places[2] = {group->places[0], group->places[1]};
  size_t head = 0;
  for (; head + 2 * LANE_COUNT <= tail; head += LANE_COUNT) {
    const Lanes words = lanes_load(queue.words + head), origins = lanes_load(queue.origins + head);
    const Lanes hits = lanes_lowest_bit(words), rest = words ^ hits;
    lanes_store(pipeline.places + pipeline.count,
                origins + lanes_lookup(places, lanes_bit_index(hits)));
    pipeline.count += LANE_COUNT;
    const Selection more = lanes_select_nonzero(rest);
    lanes_store_selected(queue.words + tail, more, rest);
    lanes_store_selected(queue.origins + tail, more, origins);
    tail += more.count;
    INVARIANT(tail + 2 * LANE_COUNT <= QUEUE_ROOM && pipeline.count <= PLACES_ROOM);
    pipeline_step(&pipeline, HITS_A_STEP, 2 * LANE_COUNT);
  }
  // The last words stay in registers until they are spent.
  Lanes words[2], origins[2];
  for (size_t i = 0; i < 2; i++, head += LANE_COUNT) {
    words[i] = lanes_load(queue.words + head) & lanes_first(GREATER(tail, head) - head);
    origins[i] = lanes_load(queue.origins + head);
  }
  while (lanes_nonzero(words[0] | words[1])) {
    for (size_t i = 0; i < 2; i++) {
      const Lanes hits = lanes_lowest_bit(words[i]);
      pipeline_list(&pipeline, lanes_select_nonzero(hits),
                    origins[i] + lanes_lookup(places, lanes_bit_index(hits)));
      words[i] ^= hits;
    }
  }
  pipeline_return(matcher, pipeline);
}

// `ys` is the shorter run.
static void match_by_tables(Matcher *matcher, Run xs, Run ys, uint32_t required) {
  for (size_t first = 0; first < ys.count; first += GROUP_FRAGMENTS) {
    Group group;
    make_group(&group, run_from(ys, first, GROUP_FRAGMENTS), required);
    for (size_t at = 0; at < xs.count; at += QUEUED_WORDS)
      weigh_words(matcher, &group, queue_words(matcher, &group, run_from(xs, at, QUEUED_WORDS)));
  }
}

#endif
