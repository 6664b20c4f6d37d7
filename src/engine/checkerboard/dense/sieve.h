// For the kernel only: strikes out the streamed placements that hold a diagonal which the whole
// slice shares.
//
//   level[0]     = a stretch of the stream
//   level[i + 1] = the placements of level[i] that have no queen on the path's diagonal i
//
// Neighbouring slices' paths begin alike, so most levels serve many slices.
#ifndef ENGINE_CHECKERBOARD_DENSE_SIEVE_H
#define ENGINE_CHECKERBOARD_DENSE_SIEVE_H

#include "base/error.h"
#include "engine/checkerboard/dense/join.h"
#include "simd/simd.h"

// The streamed placements that every slice meets before the next.
typedef struct {
  uint32_t first_cell, cells; // the cells are whole batches, so the last may be past the stream's
  Path path;                  // that the levels were made for
} Stretch;

// Takes the placements from `first` on, and returns where they end. No stretch has both sliding
// placements and others.
static size_t stretch_start(const Join *join, size_t first, Stretch *stretch) {
  const Stream *stream = join->stream;
  const uint32_t *starts = stream->starts;
  const uint32_t batch = join->tallying == UNBUNDLED ? UNBUNDLED_BATCH : BUNDLED_BATCH;
  const uint32_t most = join->tallying == UNBUNDLED ? UNBUNDLED_BATCH : MOST_STRETCH_CELLS;
  uint32_t cell = stretch->first_cell;
  while (starts[cell + 1] <= first)
    cell++;
  const uint32_t last_cell = cell < stream->first_sliding ? stream->first_sliding : stream->cells;
  cell -= cell % BUNDLED_BATCH;
  const size_t end = LESSER(first + join->stretch_length, starts[LESSER(cell + most, last_cell)]);
  *stretch = (Stretch){.first_cell = cell};
  while (starts[LESSER(cell + stretch->cells, last_cell)] < end)
    stretch->cells += batch;
  INVARIANT(first < end && stretch->cells <= MOST_STRETCH_CELLS);
  Level *all = join->scratch->levels;
  all->words[0] = stream->words[0] + first;
  all->words[1] = stream->words[1] + first;
  all->room_used = 0;
  for (uint32_t i = 0; i <= stretch->cells; i++) {
    const size_t start = starts[LESSER(cell + i, last_cell)];
    all->bounds[i] = (uint32_t)(LESSER(GREATER(start, first), end) - first);
  }
  if (join->tallying == SCATTERED) {
    stretch->cells = 1;
    all->bounds[1] = (uint32_t)(end - first);
  }
  return end;
}

ALWAYS_INLINE Lanes lanes_crossed(Crossing crossing, int word, Lanes columns) {
  const Lanes apart = (columns ^ (uint32_t)(crossing.columns >> 32 * word)) |
                      (uint32_t)(crossing.missed >> 32 * word);
  return ZERO_NIBBLES(apart, (uint32_t)NIBBLE_ONES);
}

// The cells' bounds follow from the marks, since a loop for each cell would keep ending unforeseen.
ALWAYS_INLINE void sift(const Join *join, const Level *from, uint32_t cells, Crossing crossing,
                        int word_count, Level *to) {
  enum { TOGETHER = 4 }; // vectors are loaded before any is stored, lest the loads wait for that
  const size_t room = sieve_words(join->stretch_length), count = from->bounds[cells];
  const uint32_t *const words[2] = {from->words[0], from->words[1]};
  uint32_t *const kept[2] = {join->sieve_room + from->room_used,
                             join->sieve_room + from->room_used + (size_t)(word_count - 1) * room};
  Mark *mark = join->marks;
  uint32_t before = 0;
  for (size_t at = 0; at <= count; at += TOGETHER * LANE_COUNT) {
    Lanes columns[TOGETHER][2];
    unsigned spared[TOGETHER];
#pragma GCC unroll 4
    for (size_t i = 0; i < TOGETHER; i++) {
      Lanes crossed = lanes_all(0);
      for (int word = 0; word < word_count; word++) {
        columns[i][word] = lanes_load(words[word] + at + i * LANE_COUNT);
        crossed |= lanes_crossed(crossing, word, columns[i][word]);
      }
      spared[i] = lanes_zero(crossed);
    }
    Mark made = {.before = before};
#pragma GCC unroll 4
    for (size_t i = 0; i < TOGETHER; i++) {
      const Selection selection = lanes_selection(spared[i]);
      for (int word = 0; word < word_count; word++)
        lanes_store_selected(kept[word] + before, selection, columns[i][word]);
      before += selection.count;
      made.lanes |= (uint64_t)spared[i] << i * LANE_COUNT;
    }
    *mark++ = made;
  }
  for (uint32_t cell = 0; cell <= cells; cell++) {
    const uint32_t bound = from->bounds[cell], lane = bound % (TOGETHER * LANE_COUNT);
    const Mark found = join->marks[bound / (TOGETHER * LANE_COUNT)];
    to->bounds[cell] = found.before + (uint32_t)bit_count(found.lanes & ~(UINT64_MAX << lane));
  }
  to->words[0] = kept[0];
  to->words[1] = kept[1];
  to->room_used = from->room_used + round_up(to->bounds[cells], 16);
}

static void make_level(const Join *join, const Level *from, uint32_t cells, int diagonal,
                       Level *to) {
  const Stream *stream = join->stream;
  const Crossing crossing = crossing_of(stream->rows, stream->width, join->alignment, diagonal);
  const size_t most_used = from->room_used + from->bounds[cells] + WORDS_OVERRUN;
  if (crossing.missed == NIBBLE_ONES || most_used > sieve_words(join->stretch_length))
    *to = *from;
  else if (words_for(bit_count(stream->rows)) == 1)
    sift(join, from, cells, crossing, 1, to);
  else
    sift(join, from, cells, crossing, 2, to);
}

static const Level *survivors_of(const Join *join, Stretch *stretch, const Path *path) {
  Level *levels = join->scratch->levels;
  int depth = 0;
  while (depth < LESSER(path->length, stretch->path.length) &&
         path->diagonals[depth] == stretch->path.diagonals[depth])
    depth++;
  for (; depth < path->length; depth++)
    make_level(join, &levels[depth], stretch->cells, path->diagonals[depth], &levels[depth + 1]);
  stretch->path = *path;
  return &levels[depth];
}

#endif
