// For the matches kernel only: matches long runs, where tables must lie in memory.
//
//   hits of x = table[0][x's first five columns] & ... & table[5][its last six rows]
//
// One run is turned on its side, a bit for each fragment, and a few lookups test a fragment of the
// other against all those.
#ifndef ENGINE_CHECKERBOARD_RINGS_SLICED_H
#define ENGINE_CHECKERBOARD_RINGS_SLICED_H

#include "engine/checkerboard/rings/direct.h"

enum {
  SLICED_FRAGMENTS = 32 * LANE_COUNT,
  SLICED_WORDS_AT_ONCE = TESTED_TOGETHER * LANE_COUNT,
  // A table serves 5, 5 or 6 of the 16 lines of one direction, and has an entry for each subset.
  TABLE_LINES = 5,
  LINE_TABLES = 6,
  TABLE_ENTRIES = 2 << TABLE_LINES,
  // Making the tables takes about as long as testing this many fragments against them.
  TABLES_COST = 40,
  // Two runs with fewer pairs than this do not repay the making of tables.
  FEWEST_TABLE_PAIRS = 2048
};

// In each lane, transposes 32 by 32 bits by swapping ever smaller corners.
static void transpose_lines(const uint32_t *lines, Lanes holders[32]) {
#pragma GCC unroll 32
  for (size_t i = 0; i < 32; i++)
    holders[i] = lanes_load(lines + i * LANE_COUNT);
  uint32_t mask = UINT16_MAX;
#pragma GCC unroll 5
  for (int span = 16; span > 0; span /= 2, mask ^= mask << span) {
#pragma GCC unroll 16
    for (int pair = 0; pair < 16; pair++) {
      const int upper = pair / span * 2 * span + pair % span;
      const Lanes swapped = (holders[upper] >> span ^ holders[upper + span]) & mask;
      holders[upper] ^= swapped << span;
      holders[upper + span] ^= swapped;
    }
  }
}

ALWAYS_INLINE int first_line_of(int table) {
  return table / 3 * ROWS_SHIFT + table % 3 * TABLE_LINES;
}

ALWAYS_INLINE int lines_of_table(int table) {
  return TABLE_LINES + (table % 3 == 2);
}

// An entry has the fragments that hold none of its lines, and each required line that it lacks.
static void build_line_tables(const Partners *partners, Run ys, uint32_t required,
                              Lanes tables[LINE_TABLES][TABLE_ENTRIES]) {
  Lanes holders[32];
  transpose_lines(ys.lines, holders);
  const size_t whole = ys.count / LANE_COUNT;
  const Lanes present = lanes_all(low_bits((int)whole)) |
                        (lanes_first(ys.count % LANE_COUNT) & (uint32_t)(UINT64_C(1) << whole));
  for (int table = 0; table < LINE_TABLES; table++) {
    const int first = first_line_of(table);
    const int on_board = partners->widths[first < ROWS_SHIFT ? COLUMNS : ROWS] - first % ROWS_SHIFT;
    Lanes *entries = tables[table];
    entries[0] = present;
    for (int i = 0; i < LESSER(lines_of_table(table), on_board); i++) {
      const Lanes holding = holders[first + i];
      for (int subset = 0; subset < 1 << i; subset++)
        entries[subset + (1 << i)] = entries[subset] & ~holding;
      for (int subset = 0; required >> (first + i) & 1 && subset < 1 << i; subset++)
        entries[subset] &= holding;
    }
  }
}

ALWAYS_INLINE Lanes fragments_sparing(Lanes tables[LINE_TABLES][TABLE_ENTRIES], uint32_t lines) {
  const uint64_t scaled = lines * sizeof(Lanes); // once, for all six offsets
  Lanes words = lanes_all(UINT32_MAX);
#pragma GCC unroll 6
  for (int table = 0; table < LINE_TABLES; table++) {
    const uint64_t offset =
        scaled >> first_line_of(table) & low_bits(lines_of_table(table)) * sizeof(Lanes);
    words &= *(const Lanes *)((const char *)tables[table] + offset);
  }
  return words;
}

// Queues the words that have a hit, for `together` fragments from xs[first].
ALWAYS_INLINE size_t queue_hits(HitQueue queue, size_t count,
                                Lanes tables[LINE_TABLES][TABLE_ENTRIES], Run xs, size_t first,
                                size_t together) {
  Lanes words[TESTED_TOGETHER], origins[TESTED_TOGETHER];
#pragma GCC unroll 4
  for (size_t i = 0; i < together; i++) {
    INVARIANT(xs.places[first + i] >> PLACE_BITS == 0);
    words[i] = fragments_sparing(tables, xs.lines[first + i]);
    origins[i] = lanes_all(xs.places[first + i]) * LANE_COUNT;
  }
#pragma GCC unroll 4
  for (size_t i = 0; i < together; i++) {
    const Selection hit = lanes_select_nonzero(words[i]);
    lanes_store_selected(queue.words + count, hit, words[i]);
    lanes_store(queue.origins + count, lanes_selected_numbers(hit) + origins[i]);
    count += hit.count;
  }
  return count;
}

// A vector's worth of hits: the number of each one's fragment in the sliced run, and the place of
// its other fragment.
typedef struct {
  uint32_t numbers[LANE_COUNT], places[LANE_COUNT];
} Hits;

// Takes the lowest hit of each word in the vector at `head`, and queues what is left of those words
// at `tail`. Returns the new tail.
ALWAYS_INLINE size_t take_lowest_hits(HitQueue queue, size_t head, size_t tail, Hits *taken) {
  INVARIANT(tail + LANE_COUNT <= QUEUE_ROOM);
  const Lanes words = lanes_load(queue.words + head), origins = lanes_load(queue.origins + head);
  const Lanes hits = lanes_lowest_bit(words), rest = words ^ hits;
  lanes_store(taken->numbers, lanes_bit_index(hits) * LANE_COUNT + origins % LANE_COUNT);
  lanes_store(taken->places, origins / LANE_COUNT);
  const Selection more = lanes_select_nonzero(rest);
  lanes_store_selected(queue.words + tail, more, rest);
  lanes_store_selected(queue.origins + tail, more, origins);
  return tail + more.count;
}

// Works out the hits' places. With each in hand, it fetches the weight at once.
ALWAYS_INLINE void place_hits(HitPipeline *pipeline, const Hits *taken, size_t count,
                              const uint32_t *sliced_places) {
  INVARIANT(pipeline->count + count <= PLACES_ROOM);
  uint32_t *listed = pipeline->places + pipeline->count;
#pragma GCC unroll 8
  for (size_t hit = 0; hit < LESSER(count, LANE_COUNT); hit++) {
    size_t place = taken->places[hit] + sliced_places[taken->numbers[hit]];
    KEEP_SCALAR(place);
    listed[hit] = (uint32_t)place;
    __builtin_prefetch(pipeline->weights + place);
  }
  pipeline->fetched = pipeline->count += count;
}

// For a queue of words that are not zero. Bit b of one is a hit with the sliced run's fragment
// b * LANE_COUNT + lane, and its origin is the other fragment's place * LANE_COUNT + lane.
static void weigh_words(Matcher *matcher, const uint32_t *sliced_places, size_t tail) {
  // A load of what a vector has only just stored would wait, so hits are placed this many rounds
  // after they are taken.
  enum { ROUNDS_LATER = 2, KEPT_ROUNDS = 4 };
  const HitQueue queue = matcher->queue;
  HitPipeline pipeline = matcher->pipeline;
  Hits taken[KEPT_ROUNDS];
  size_t head = 0, round = 0;
  for (; head + LANE_COUNT <= tail; head += LANE_COUNT, round++) {
    tail = take_lowest_hits(queue, head, tail, &taken[round % KEPT_ROUNDS]);
    if (round >= ROUNDS_LATER)
      place_hits(&pipeline, &taken[(round - ROUNDS_LATER) % KEPT_ROUNDS], LANE_COUNT,
                 sliced_places);
    pipeline_add_arrived(&pipeline, LANE_COUNT);
  }
  for (size_t late = round - LESSER(round, ROUNDS_LATER); late < round; late++)
    place_hits(&pipeline, &taken[late % KEPT_ROUNDS], LANE_COUNT, sliced_places);
  while (head < tail) { // less than a vector is left
    const size_t end = tail;
    lanes_store(queue.words + tail, lanes_all(0));
    tail = take_lowest_hits(queue, head, tail, taken);
    place_hits(&pipeline, taken, end - head, sliced_places);
    head = end;
  }
  while (pipeline.added + HITS_IN_FLIGHT <= pipeline.fetched)
    pipeline_add(&pipeline, LANE_COUNT);
  pipeline_return(matcher, pipeline);
}

static void match_sliced(Matcher *matcher, Run xs, Run ys, uint32_t required) {
  INVARIANT(ys.count <= SLICED_FRAGMENTS);
  Lanes tables[LINE_TABLES][TABLE_ENTRIES];
  build_line_tables(matcher->partners, ys, required, tables);
  size_t count = 0, i = 0;
  for (; i + TESTED_TOGETHER <= xs.count; i += TESTED_TOGETHER) {
    count = queue_hits(matcher->queue, count, tables, xs, i, TESTED_TOGETHER);
    if (count > QUEUED_WORDS - SLICED_WORDS_AT_ONCE) {
      weigh_words(matcher, ys.places, count);
      count = 0;
    }
  }
  for (; i < xs.count; i++)
    count = queue_hits(matcher->queue, count, tables, xs, i, 1);
  weigh_words(matcher, ys.places, count);
}

// Roughly the time that it takes to test `xs` against `ys` in slices.
static size_t sliced_cost(Run xs, Run ys) {
  return divide_up(ys.count, SLICED_FRAGMENTS) * (xs.count + TABLES_COST);
}

// `ys` is the shorter run.
static void match_by_tables(Matcher *matcher, Run xs, Run ys, uint32_t required) {
  const bool slices_shorter = sliced_cost(xs, ys) < sliced_cost(ys, xs);
  const Run sliced = slices_shorter ? ys : xs, other = slices_shorter ? xs : ys;
  for (size_t at = 0; at < sliced.count; at += SLICED_FRAGMENTS) {
    const Run some = run_from(sliced, at, SLICED_FRAGMENTS);
    if (some.count <= 2 * LANE_COUNT)
      match_directly(matcher, other, some, required);
    else
      match_sliced(matcher, other, some, required);
  }
}

#endif
