// For the kernel only. The lanes of a slice that spare a square are one block, and a table holds
// the AND of those for every two squares of two rows. So a streamed placement of k queens is tested
// against 512 fixed ones in ceil(k / 2) lookups.
#ifndef ENGINE_CHECKERBOARD_DENSE_PAIR_TABLES_H
#define ENGINE_CHECKERBOARD_DENSE_PAIR_TABLES_H

#include "engine/checkerboard/dense/join.h"
#include "simd/simd.h"

// `index` counts within one direction, whose bits begin at `base`.
ALWAYS_INLINE Block holders_of(const Slice *slice, int base, int index) {
  return (unsigned)index < DIAGONALS ? block_load(slice->holds[base + index]) : (Block){0};
}

ALWAYS_INLINE Block lanes_sparing(const Join *join, const Slice *slice, int row, int column) {
  const Alignment alignment = join->alignment;
  const int rising = row + column + alignment.rising_shift;
  const int falling =
      (alignment.transposed ? row - column : column - row) + alignment.falling_shift;
  const Block clear =
      block_without(block_load(slice->holds[LANE_IN_USE]), holders_of(slice, 0, rising));
  return block_without(clear, holders_of(slice, 32, FALLING_BASE - 32 + falling));
}

static inline void build_pair_tables(const Join *join, const Slice *slice) {
  const int width = join->stream->width;
  uint64_t *table = join->scratch->tables;
  block_store(table, block_load(slice->holds[LANE_IN_USE]));
  for (uint32_t rows = join->stream->rows; rows; table += width * width * BLOCK_WORDS) {
    // The first row's blocks go where the second row's column 0 will be, which is filled last.
    for (int column = 0; column < width; column++)
      block_store(table + column * BLOCK_WORDS,
                  lanes_sparing(join, slice, lowest_index(rows), column));
    rows &= rows - 1;
    for (int second = rows ? width - 1 : -1; second >= 0; second--) {
      const Block sparing = lanes_sparing(join, slice, lowest_index(rows), second);
      for (int first = 0; first < width; first++)
        block_store(table + (second * width + first) * BLOCK_WORDS,
                    block_and(sparing, block_load(table + first * BLOCK_WORDS)));
    }
    rows &= rows - 1;
  }
}

// Loads are what limits this, so the first four lookups are fetched as one word.
ALWAYS_INLINE Block hits_of(const uint64_t *tables, const uint16_t *probe, int table_count) {
  uint64_t four = 0;
  memcpy(&four, probe, LESSER(lookups_stride(table_count), 4) * sizeof *probe);
  four = le64toh(four);
  KEEP_SCALAR(four);
  const uint32_t lookups[4] = {(uint16_t)four, (uint32_t)four >> 16, (uint16_t)(four >> 32),
                               (uint32_t)(four >> 48)};
  Block hits = block_load(tables + lookups[0]);
#pragma GCC unroll 8
  for (int table = 1; table < table_count; table++)
    hits =
        block_and(hits, block_load(tables + (table < 4 ? lookups[table] : le16toh(probe[table]))));
  return hits;
}

#endif
