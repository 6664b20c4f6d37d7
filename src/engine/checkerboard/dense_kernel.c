// The dense tally, for when hits are common. A byte of a slice holds eight placements of one cell,
// so a byte-wise popcount, summed over a streamed cell, counts the hits of 64 pairs of cells at
// once.
//
// Those 64 sums belong to 64 different rows of the tally. So 16 streamed cells are summed together
// and transposed, which leaves 16 neighbouring entries for each row.
#include "engine/checkerboard/pair_tables.h"
#include "engine/checkerboard/sieve.h"
#include "engine/checkerboard/sizes.h"

enum {
  TILE_CELLS = 16,
  PROBES_A_BYTE = UINT8_MAX / 8 // before a byte's sum could overflow
};

// Lists the survivors of a tile's cells, numbered from placement `*base`, and where each cell's
// begin in that list.
ALWAYS_INLINE void list_tile(const Join *join, const Sieve *sieve, uint32_t first_cell,
                             size_t *base, size_t bounds[TILE_CELLS + 1]) {
  const Stream *stream = join->stream;
  const uint32_t *starts = stream->starts + first_cell;
  const uint32_t cells = LESSER(stream->cells - first_cell, TILE_CELLS);
  *base = starts[0] / SLICE_LANES * SLICE_LANES;
  const size_t words = (starts[cells] - *base) / 64 + 1;
  uint64_t *alive = join->scratch->alive;
  for (size_t word = 0; word < words; word += BLOCK_WORDS)
    block_store(alive + word, sift(sieve, *base / 64 + word));

  uint16_t *survivors = join->scratch->survivors, *end = survivors, before[LONGEST_BAND / 64];
  for (size_t word = (starts[0] - *base) / 64; word < words; word++) {
    before[word] = (uint16_t)(end - survivors);
    end = list_word_bits(end, alive[word], (unsigned)word * 64);
  }
  for (uint32_t cell = 0; cell <= TILE_CELLS; cell++) {
    const size_t at = starts[LESSER(cell, cells)] - *base;
    // NOLINTNEXTLINE(clang-analyzer-core.*): `at` lies within the words listed above
    bounds[cell] = before[at / 64] + (size_t)bit_count(alive[at / 64] & ~(UINT64_MAX << at % 64));
  }
}

// Four perfect shuffles transpose 16 by 16 bytes, in each quarter of the blocks.
static void add_tile(Block sums[TILE_CELLS], const Slice *slice, uint16_t *entries) {
  Block other[TILE_CELLS], *from = sums, *to = other;
#pragma GCC unroll 4
  for (int round = 0; round < 4; round++) {
#pragma GCC unroll 16
    for (int i = 0; i < TILE_CELLS; i++)
      to[i] = block_zip(from[i / 2], from[i / 2 + TILE_CELLS / 2], i % 2);
    to = from;
    from = to == sums ? other : sums;
  }
  // The rows are read first, because a load after a store waits for that store's address.
  for (int byte = 0; byte < TILE_CELLS; byte++) {
    const uint32_t *rows = slice->rows + byte;
    const uint32_t row[4] = {rows[0], rows[16], rows[32], rows[48]};
    const Block tile = from[byte];
#pragma GCC unroll 4
    for (int quarter = 0; quarter < 4; quarter++)
      block_tally_quarter(tile, quarter, entries + row[quarter]);
  }
}

ALWAYS_INLINE void tally_slice(const Join *join, const Slice *slice, Tally tally, int table_count) {
  const uint64_t *tables = join->scratch->tables;
  const uint16_t *survivors = join->scratch->survivors;
  Sieve sieve;
  sieve_for(join, slice, &sieve);
  for (uint32_t first_cell = 0; first_cell < join->stream->cells; first_cell += TILE_CELLS) {
    size_t base = 0, bounds[TILE_CELLS + 1];
    list_tile(join, &sieve, first_cell, &base, bounds);
    join->work->blocks += bounds[TILE_CELLS] - bounds[0];
    const uint16_t *probes = join->stream->probes + base * (size_t)table_count;
    // A cell with more survivors than a byte can sum takes further rounds.
    for (size_t skip = 0, more = 1; more; skip += PROBES_A_BYTE) {
      Block sums[TILE_CELLS];
      more = 0;
      for (int cell = 0; cell < TILE_CELLS; cell++) {
        const size_t first = bounds[cell] + skip,
                     end = LESSER(bounds[cell + 1], first + PROBES_A_BYTE);
        more |= end < bounds[cell + 1];
        Block sum = {0};
        for (size_t i = first; i < end; i++)
          sum = block_add_byte_counts(
              sum, hits_of(tables, probes + survivors[i] * (size_t)table_count, table_count));
        sums[cell] = sum;
      }
      add_tile(sums, slice, tally.entries + first_cell);
    }
  }
}

static bool tally_densely(const Join *join, Tally tally) {
  for (size_t i = join->first_slice; i < join->fixed->slice_count; i += join->slice_step) {
    const Slice *slice = &join->fixed->slices[i];
    build_pair_tables(join, slice);
    if (join->stream->tables == 1)
      tally_slice(join, slice, tally, 1);
    else if (join->stream->tables == 2)
      tally_slice(join, slice, tally, 2);
    else
      tally_slice(join, slice, tally, 3);
    if (poll_stop(join->poll))
      return false;
  }
  return true;
}

_Static_assert(MOST_DENSE_QUEENS <= 2 * 3, "tally_densely has loops for up to three tables");

const DenseKernel SIMD_NAME(dense_kernel) = {tally_densely};
