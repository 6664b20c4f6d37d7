// For the kernel only: tests a streamed placement of k queens against a slice's 512 in ceil(k / 2)
// lookups.
//
//   hits = table[0][its first two columns] & table[1][its next two] & ...
//
// The lanes that spare a square are one block, and a table holds the AND of those for every two
// squares of two rows.
#ifndef ENGINE_CHECKERBOARD_DENSE_PAIR_TABLES_H
#define ENGINE_CHECKERBOARD_DENSE_PAIR_TABLES_H

#include "engine/checkerboard/dense/join.h"
#include "simd/simd.h"

// With no rows there is one entry.
static inline int tables_for(int queens) {
  return queens ? (queens + 1) / 2 : 1;
}

// `index` counts within one direction, whose bits begin at `base`.
ALWAYS_INLINE Block holders_of(BitMatrix slice, int base, int index) {
  return (unsigned)index < DIAGONALS ? block_load(slice[base + index]) : (Block){0};
}

ALWAYS_INLINE Block lanes_sparing(Alignment alignment, BitMatrix slice, int row, int column) {
  const int rising = row + column + alignment.rising_shift;
  const int falling =
      (alignment.transposed ? row - column : column - row) + alignment.falling_shift;
  const Block clear = block_without(block_load(slice[LANE_IN_USE]), holders_of(slice, 0, rising));
  return block_without(clear, holders_of(slice, 32, FALLING_BASE - 32 + falling));
}

static inline void build_pair_tables(const Join *join, BitMatrix slice) {
  const int width = join->stream->width;
  const Alignment alignment = join->alignment;
  uint64_t *table = join->scratch->tables;
  block_store(table, block_load(slice[LANE_IN_USE]));
  for (uint32_t rows = join->stream->rows; rows; table += TABLE_STEP * BLOCK_WORDS) {
    // The first row's blocks go where the second row's column 0 will be, which is filled last.
    for (int column = 0; column < width; column++)
      block_store(table + column * BLOCK_WORDS,
                  lanes_sparing(alignment, slice, lowest_index(rows), column));
    rows &= rows - 1;
    for (int second = rows ? width - 1 : -1; second >= 0; second--) {
      const Block sparing = lanes_sparing(alignment, slice, lowest_index(rows), second);
      for (int first = 0; first < width; first++)
        block_store(table + (16 * second + first) * BLOCK_WORDS,
                    block_and(sparing, block_load(table + first * BLOCK_WORDS)));
    }
    rows &= rows - 1;
  }
}

// The tables with a level's placements, which a loop can keep in registers.
typedef struct {
  const uint64_t *tables;
  const uint32_t *words[2];
} Probes;

static inline Probes probes_of(const Join *join, const Level *level) {
  return (Probes){join->scratch->tables, {level->words[0], level->words[1]}};
}

// Of the table's byte of the columns, in words. Rotating leaves the columns for the next table.
ALWAYS_INLINE Block entry_of(const uint64_t *tables, int table, uint32_t columns) {
  const int turn = (8 * table + 29) % 32;
  uint32_t turned = columns >> turn | columns << (32 - turn);
  KEEP_SCALAR(turned);
  return block_load(tables + table * TABLE_STEP * BLOCK_WORDS + (turned & 255 * BLOCK_WORDS));
}

ALWAYS_INLINE Block hits_of(Probes probes, size_t at, int table_count) {
  uint32_t columns = probes.words[0][at];
  KEEP_SCALAR(columns);
  Block hits = entry_of(probes.tables, 0, columns);
#pragma GCC unroll 8
  for (int table = 1; table < table_count; table++) {
    if (2 * table == QUEENS_A_WORD)
      columns = probes.words[1][at];
    hits = block_and(hits, entry_of(probes.tables, table, columns));
  }
  return hits;
}

// No hits unless they are wanted, which takes no branch.
ALWAYS_INLINE Block hits_if(bool wanted, Probes probes, size_t at, int table_count) {
  static _Alignas(64) const uint64_t MASKS[2][BLOCK_WORDS] = {
      {0}, {~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL, ~0ULL}};
  return block_and(hits_of(probes, at, table_count), block_load(MASKS[wanted]));
}

#endif
