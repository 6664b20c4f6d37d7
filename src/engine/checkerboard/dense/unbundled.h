// For the kernel only: tallies a slice whose lanes may be of any cells. That makes the sieve twice
// as strong and each streamed cell dearer, so it suits long cells.
//
//   entries[a lane's cell][streamed cell] += the lane's bit in the hits of each survivor
//
// A streamed cell's hits are summed in four "planes", a block for each binary digit. The planes of
// a batch of 128 cells make a square matrix of bits, whose transpose has a block for each lane,
// with four bits for each cell. That is added to a row of bytes, which is drained before it can
// fill.
#ifndef ENGINE_CHECKERBOARD_DENSE_UNBUNDLED_H
#define ENGINE_CHECKERBOARD_DENSE_UNBUNDLED_H

#include "engine/checkerboard/dense/pair_tables.h"
#include "engine/checkerboard/dense/sieve.h"

enum { PLANES = 4, HALF_BATCH = UNBUNDLED_BATCH / 2, ROW_WORDS = 2 * BLOCK_WORDS };

// What the planes cannot hold goes straight to the entries of its streamed cell.
static __attribute__((noinline, cold)) void add_carries(const Join *join, const uint16_t *cells,
                                                        uint32_t streamed_cell, Block carries) {
  _Alignas(64) uint64_t words[BLOCK_WORDS];
  block_store(words, carries);
  for (int word = 0; word < BLOCK_WORDS; word++) {
    for (uint64_t rest = words[word]; rest; rest &= rest - 1) {
      uint16_t *entry =
          join->entries + cells[64 * word + lowest_index(rest)] * join->stride + streamed_cell;
      *entry = (uint16_t)LESSER(*entry + (1 << PLANES), UINT16_MAX);
    }
  }
}

ALWAYS_INLINE Block add_one(Block *plane, Block a) {
  const Block carries = block_and(*plane, a);
  FOR_EACH_VECTOR(v) {
    plane->vector[v] ^= a.vector[v];
  }
  return carries;
}

// The survivors go in fours. Three are always looked at before those, and count as far as they are
// left over.
ALWAYS_INLINE void sum_lanes(const Join *join, const uint16_t *cells, uint32_t streamed_cell,
                             Probes probes, int table_count, const uint32_t bounds[2],
                             Block planes[PLANES]) {
  const size_t first = bounds[0], end = bounds[1], odd = (end - first) % 4;
  Block few[3];
#pragma GCC unroll 3
  for (size_t i = 0; i < 3; i++)
    few[i] = hits_if(i < odd, probes, first + i, table_count);
  Block ones = few[0], twos = block_add_two(&ones, few[1], few[2]), fours = {0}, eights = {0};
  for (size_t at = first + odd; at < end; at += 4) {
    const Block a = block_add_two(&ones, hits_of(probes, at, table_count),
                                  hits_of(probes, at + 1, table_count));
    const Block b = block_add_two(&ones, hits_of(probes, at + 2, table_count),
                                  hits_of(probes, at + 3, table_count));
    const Block carries = add_one(&eights, add_one(&fours, block_add_two(&twos, a, b)));
    if (__builtin_expect(!block_is_zero(carries), 0))
      add_carries(join, cells, streamed_cell, carries);
  }
  planes[0] = ones;
  planes[1] = twos;
  planes[2] = fours;
  planes[3] = eights;
}

// In each byte of eight blocks, bit i of block j changes places with bit j of block i.
ALWAYS_INLINE void transpose_bits(Block blocks[8]) {
#pragma GCC unroll 3
  for (int span = 1; span < 8; span *= 2) {
    const Bits low = (Bits){0} + UINT64_MAX / ((UINT64_C(1) << span) + 1);
#pragma GCC unroll 4
    for (int pair = 0; pair < 4; pair++) {
      Block *upper = &blocks[pair / span * 2 * span + pair % span], *lower = upper + span;
      FOR_EACH_VECTOR(v) {
        bits_swap_corners(&upper->vector[v], &lower->vector[v], span, low);
      }
    }
  }
}

static void drain_row(const Join *join, uint32_t first_cell, size_t fixed_cell) {
  uint64_t *bytes = join->bytes + fixed_cell * ROW_WORDS;
  uint16_t *entries = join->entries + fixed_cell * join->stride + first_cell;
  const Block halves[2] = {block_load(bytes), block_load(bytes + BLOCK_WORDS)};
#pragma GCC unroll 8
  for (uint32_t quarter = 0; quarter < 8; quarter++)
    if (first_cell + 16 * quarter < join->stream->cells)
      block_tally_quarter(halves[quarter / 4], quarter % 4, entries + 16 * quarter);
  memset(bytes, 0, UNBUNDLED_BATCH);
}

// Adds a lane's four bits for each cell to its row, and returns the bytes of both halves together.
ALWAYS_INLINE Block add_lane(uint64_t *row, Block nibbles) {
  Block low = block_load(row), high = block_load(row + BLOCK_WORDS), both;
  FOR_EACH_VECTOR(v) {
    low.vector[v] += nibbles.vector[v] & LOW_HALVES;
    high.vector[v] += nibbles.vector[v] >> 4 & LOW_HALVES;
    both.vector[v] = low.vector[v] | high.vector[v];
  }
  block_store(row, low);
  block_store(row + BLOCK_WORDS, high);
  return both;
}

// `square` has a block for each two cells, and a byte of that for every eighth lane from `cells`
// on. Rows are drained once a byte reaches 128, and four lanes add at most 60 before that is seen.
static void add_square(const Join *join, uint32_t first_cell, const uint16_t *cells,
                       Block square[HALF_BATCH]) {
  uint64_t *const bytes = join->bytes;
  for (int group = 0; group < HALF_BATCH; group += 16)
    blocks_transpose_bytes(square + group);
  for (int i = 0; i < 16; i++, cells += 8) {
    const size_t rows[4] = {cells[0], cells[128], cells[256], cells[384]};
    Block lanes[4] = {square[i], square[i + 16], square[i + 32], square[i + 48]}, tops = {0};
    blocks_transpose_quarters(lanes);
#pragma GCC unroll 4
    for (int quarter = 0; quarter < 4; quarter++) {
      const Block sums = add_lane(bytes + rows[quarter] * ROW_WORDS, lanes[quarter]);
      FOR_EACH_VECTOR(v) {
        tops.vector[v] |= sums.vector[v] & UINT64_C(0x8080808080808080);
      }
    }
    for (int quarter = 0; quarter < 4 && __builtin_expect(!block_is_zero(tops), 0); quarter++)
      drain_row(join, first_cell, cells[128 * quarter]);
  }
}

ALWAYS_INLINE void tally_unbundled(const Join *join, const Stretch *stretch, const Level *survivors,
                                   const uint16_t *cells, int table_count) {
  INVARIANT(stretch->cells == UNBUNDLED_BATCH);
  const Probes probes = probes_of(join, survivors);
  Block(*squares)[HALF_BATCH] = (void *)join->scratch->nibbles;
  for (uint32_t cell = 0; cell < HALF_BATCH; cell++) {
    Block planes[2 * PLANES];
#pragma GCC unroll 2
    for (uint32_t half = 0; half < 2; half++) {
      const uint32_t ours = cell + half * HALF_BATCH;
      sum_lanes(join, cells, stretch->first_cell + ours, probes, table_count,
                survivors->bounds + ours, planes + half * PLANES);
    }
    transpose_bits(planes);
#pragma GCC unroll 8
    for (int bit = 0; bit < 8; bit++)
      squares[bit][cell] = planes[bit];
  }
  for (int bit = 0; bit < 8; bit++)
    add_square(join, stretch->first_cell, cells + bit, squares[bit]);
}

#endif
