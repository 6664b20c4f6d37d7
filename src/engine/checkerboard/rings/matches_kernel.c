// Matches black pieces with white ones:
//
//   sum over x and y that share no line, and hold the required ones, of weight[place(x) + place(y)]
//
// Short runs are compared directly. In long ones a few pairs in a hundred match, so one run is
// turned on its side, a bit for each piece, and a few lookups test a piece of the other against all
// those.
#include "engine/checkerboard/rings/weighing.h"

enum {
  SLICED_PIECES = 32 * LANE_COUNT,
  TESTED_TOGETHER = 4,
  SLICED_WORDS_AT_ONCE = TESTED_TOGETHER * LANE_COUNT,
  // A table serves 5, 5 or 6 of the 16 lines of one direction, and has an entry for each subset.
  TABLE_LINES = 5,
  LINE_TABLES = 6,
  TABLE_ENTRIES = 2 << TABLE_LINES
};

typedef struct {
  const uint32_t *lines, *places;
  size_t count;
} Run;

static Run run_between(const Store *store, uint32_t first, uint32_t end) {
  return (Run){(const uint32_t *)store->pieces.lines.memory + first,
               (const uint32_t *)store->pieces.places.memory + first, end - first};
}

// A vector of pieces. Of the `watched` lines, a piece that matches one holds just those `wanted`.
typedef struct {
  Lanes watched, wanted, places;
} Demands;

// Both kinds of matching test several pieces before they store any hits. Where speculative store
// bypass is off, as on many cloud machines, a load must wait until the address of each earlier
// store is known.
ALWAYS_INLINE size_t queue_places(uint32_t *found, size_t count, Demands ys, Run xs, size_t first,
                                  size_t together) {
  Selection hits[TESTED_TOGETHER];
  Lanes places[TESTED_TOGETHER];
#pragma GCC unroll 4
  for (size_t i = 0; i < together; i++) {
    hits[i] = lanes_select(lanes_all(1), (ys.watched & xs.lines[first + i]) ^ ys.wanted);
    places[i] = ys.places + xs.places[first + i];
  }
#pragma GCC unroll 4
  for (size_t i = 0; i < together; i++) {
    lanes_store_selected(found + count, hits[i], places[i]);
    count += hits[i].count;
  }
  return count;
}

static void match_directly(const Matcher *matcher, Run xs, Run ys, uint32_t required) {
  uint32_t *found = matcher->queue->origins;
  size_t count = 0;
  for (size_t at = 0; at < ys.count; at += LANE_COUNT) {
    const Lanes lines = lanes_load(ys.lines + at), present = lanes_first(ys.count - at);
    const Demands demands = {(lines | required) & present, (~lines & required) | ~present,
                             lanes_load(ys.places + at)};
    for (size_t i = 0; i < xs.count;) {
      const size_t end = LESSER(xs.count, i + QUEUED_WORDS);
      for (; i + TESTED_TOGETHER <= end; i += TESTED_TOGETHER)
        count = queue_places(found, count, demands, xs, i, TESTED_TOGETHER);
      for (; i < end; i++)
        count = queue_places(found, count, demands, xs, i, 1);
      if (count >= QUEUED_WORDS) {
        weigh_places(matcher, count);
        count = 0;
      }
    }
  }
  weigh_places(matcher, count);
}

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

// An entry has the pieces that hold none of its lines, and each required line that it lacks.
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

ALWAYS_INLINE Lanes pieces_sparing(Lanes tables[LINE_TABLES][TABLE_ENTRIES], uint32_t lines) {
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

// Queues the words that have a hit, for `together` pieces from xs[first].
ALWAYS_INLINE size_t queue_hits(HitQueue *queue, size_t count,
                                Lanes tables[LINE_TABLES][TABLE_ENTRIES], Run xs, size_t first,
                                size_t together) {
  Lanes words[TESTED_TOGETHER], origins[TESTED_TOGETHER];
#pragma GCC unroll 4
  for (size_t i = 0; i < together; i++) {
    words[i] = pieces_sparing(tables, xs.lines[first + i]);
    origins[i] = lanes_all(xs.places[first + i]) * LANE_COUNT;
  }
#pragma GCC unroll 4
  for (size_t i = 0; i < together; i++) {
    const Selection hit = lanes_select(words[i], lanes_all(0));
    lanes_store_selected(queue->words + count, hit, words[i]);
    lanes_store(queue->origins + count, lanes_selected_numbers(hit) + origins[i]);
    count += hit.count;
  }
  return count;
}

// `ys` has at most SLICED_PIECES.
static void match_sliced(const Matcher *matcher, Run xs, Run ys, uint32_t required) {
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

// Roughly the instructions that it takes to test `xs` against `ys` in slices.
static size_t sliced_cost(Run xs, Run ys) {
  return divide_up(ys.count, SLICED_PIECES) * (xs.count + 40);
}

static void match_runs(const Matcher *matcher, Run xs, Run ys, uint32_t required) {
  if (xs.count == 0 || ys.count == 0)
    return;
  const size_t ours = sliced_cost(xs, ys), swapped = sliced_cost(ys, xs);
  if (swapped < ours || (swapped == ours && xs.count > ys.count)) {
    const Run other = xs;
    xs = ys;
    ys = other;
  }
  for (size_t at = 0; at < ys.count; at += SLICED_PIECES) {
    const Run some = {ys.lines + at, ys.places + at, LESSER(ys.count - at, SLICED_PIECES)};
    if (some.count <= 2 * LANE_COUNT ||
        xs.count * some.count < matcher->partners->fewest_sliced_pairs)
      match_directly(matcher, xs, some, required);
    else
      match_sliced(matcher, xs, some, required);
  }
}

static void match_signature(const Partners *partners, const Store *store, const Stock *stock,
                            uint32_t signature, HitQueue *queue, Matches *matches) {
  const Matcher matcher = {partners, queue, matches};
  for (int size = stock->least; size <= stock->largest; size++) {
    const uint32_t *blacks = run_bounds(partners, store, stock, 0, size);
    const uint32_t *whites = run_bounds(partners, store, stock, 1, partners->queens - size);
    uint32_t black = signature; // each of its subsets in turn
    do {
      const uint32_t white = signature ^ black;
      match_runs(&matcher, run_between(store, blacks[black], blacks[black + 1]),
                 run_between(store, whites[white], whites[white + 1]),
                 partners->layouts[COLUMNS].required);
      black = (black - 1) & signature;
    } while (black != signature);
  }
}

// The black ties with every white piece, and the white ties with the other black ones.
static void match_ties(const Partners *partners, const Store *store, const Stock *stock,
                       HitQueue *queue, Matches *matches) {
  const Matcher matcher = {partners, queue, matches};
  const uint32_t required =
      partners->layouts[ROWS].required << ROWS_SHIFT | partners->layouts[COLUMNS].required;
  const int ties = 1 << partners->signed_count;
  for (int colour = 0; colour < 2; colour++) {
    const uint32_t *ours = run_bounds(partners, store, stock, colour, stock->largest);
    const uint32_t *others = run_bounds(partners, store, stock, !colour, stock->least);
    match_runs(&matcher, run_between(store, ours[ties], ours[ties + 1]),
               run_between(store, others[0], others[ties + !colour]), required);
  }
}

const MatchesKernel SIMD_NAME(matches_kernel) = {match_signature, match_ties};
