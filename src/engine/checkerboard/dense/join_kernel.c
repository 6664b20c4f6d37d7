// The dense join. A byte of a slice holds eight placements of one cell, so a byte-wise popcount,
// summed over a streamed cell, counts the hits of 64 pairs of cells at once.
//
// Those 64 sums belong to 64 different rows of the tally. So a batch of 16 streamed cells is summed
// together and transposed, which leaves 16 neighbouring entries for each row.
#include "base/invariant.h"
#include "engine/checkerboard/dense/pair_tables.h"
#include "engine/checkerboard/dense/sieve.h"

enum {
  BATCH_CELLS = 16,
  SAFE_RUN = (UINT8_MAX - 1) / CELL_LANES // streamed placements that cannot fill a byte's sum
};

// One slice on its way through a stretch of the stream.
typedef struct {
  const Join *join;
  Sieve sieve;
  uint32_t rows[SLICE_CELLS]; // where each byte's row of the tally begins
} Pass;

// Lists the placements of a band that the sieve leaves, numbered from its first. Returns how many.
static size_t list_survivors(const Pass *pass, size_t first, size_t length) {
  JoinScratch *scratch = pass->join->scratch;
  const size_t words = divide_up(length, 64);
  for (size_t word = 0; word < words; word += BLOCK_WORDS)
    block_store(scratch->alive + word, sift(&pass->sieve, first / 64 + word));
  uint16_t *end = scratch->survivors;
  for (size_t word = 0; word < words; word++) {
    scratch->alive_before[word] = (uint16_t)(end - scratch->survivors);
    end = list_word_bits(end, scratch->alive[word], (unsigned)word * 64);
  }
  return scratch->alive_before[words] = (uint16_t)(end - scratch->survivors);
}

ALWAYS_INLINE size_t survivors_before(const JoinScratch *scratch, size_t place) {
  return scratch->alive_before[place / 64] +
         (size_t)bit_count(scratch->alive[place / 64] & ~(UINT64_MAX << place % 64));
}

// Four perfect shuffles transpose 16 by 16 bytes, in each quarter of the blocks.
static void add_batch(const Pass *pass, Block sums[BATCH_CELLS], uint16_t *entries) {
  Block other[BATCH_CELLS], *from = sums, *to = other;
#pragma GCC unroll 4
  for (int round = 0; round < 4; round++) {
#pragma GCC unroll 16
    for (int i = 0; i < BATCH_CELLS; i++)
      to[i] = block_zip(from[i / 2], from[i / 2 + BATCH_CELLS / 2], i % 2);
    to = from;
    from = to == sums ? other : sums;
  }
  // The rows are read first, because a load after a store waits for that store's address.
  for (int byte = 0; byte < BATCH_CELLS; byte++) {
    const uint32_t *rows = pass->rows + byte;
    const uint32_t row[4] = {rows[0], rows[16], rows[32], rows[48]};
    const Block sum = from[byte];
#pragma GCC unroll 4
    for (int quarter = 0; quarter < 4; quarter++)
      block_tally_quarter(sum, quarter, entries + row[quarter]);
  }
}

// sums[cell] = the sum over the cell's survivors d, at most `most` of them after the first `skip`,
// of the bits in each byte of tables[0][d] & tables[1][d] & ... Returns false if a byte is full.
ALWAYS_INLINE bool sum_batch(const JoinScratch *scratch, const uint16_t *lookups, int table_count,
                             const size_t bounds[BATCH_CELLS + 1], size_t skip, size_t most,
                             Block sums[BATCH_CELLS]) {
  Block full = {0};
  for (int cell = 0; cell < BATCH_CELLS; cell++) {
    const size_t first = bounds[cell] + skip, end = LESSER(bounds[cell + 1], first + most);
    Block sum = {0};
    for (size_t i = first; i < end; i++) {
      const uint16_t *lookup = lookups + scratch->survivors[i] * lookups_stride(table_count);
      sum = block_add_byte_counts(sum, hits_of(scratch->tables, lookup, table_count));
    }
    sums[cell] = sum;
    full = block_mark_full_bytes(full, sum);
  }
  return !block_any(full);
}

// Hits are so rare that a byte nearly always holds a whole cell's sum. If one fills up, the batch
// is summed again in runs that are too short for that.
ALWAYS_INLINE void tally_batch(const Pass *pass, const uint16_t *lookups, int table_count,
                               const size_t bounds[BATCH_CELLS + 1], uint16_t *entries) {
  size_t most = BAND_LENGTH, skip = 0, longest = 0;
  for (;;) {
    Block sums[BATCH_CELLS];
    if (sum_batch(pass->join->scratch, lookups, table_count, bounds, skip, most, sums)) {
      add_batch(pass, sums, entries);
      if ((skip += most) >= longest)
        return;
    } else {
      INVARIANT(most > SAFE_RUN);
      most = SAFE_RUN;
      for (int cell = 0; cell < BATCH_CELLS; cell++)
        longest = GREATER(longest, bounds[cell + 1] - bounds[cell]);
    }
  }
}

// The batch that has the streamed placement at `place`, searching from `cell` on.
static uint32_t batch_at(const Stream *stream, uint32_t cell, size_t place) {
  while (cell + BATCH_CELLS < stream->cells && stream->starts[cell + BATCH_CELLS] <= place)
    cell += BATCH_CELLS;
  return cell;
}

// The band's survivors must be listed. A batch that reaches past the band is cut short.
ALWAYS_INLINE void tally_band(const Pass *pass, uint32_t cell, size_t first, size_t end,
                              int table_count) {
  const Join *join = pass->join;
  const Stream *stream = join->stream;
  const uint16_t *lookups = stream->lookups + first * lookups_stride(table_count);
  for (; cell < stream->cells && stream->starts[cell] < end; cell += BATCH_CELLS) {
    size_t bounds[BATCH_CELLS + 1];
    for (uint32_t i = 0; i <= BATCH_CELLS; i++) {
      const size_t start = stream->starts[LESSER(cell + i, stream->cells)];
      bounds[i] = survivors_before(join->scratch, LESSER(GREATER(start, first), end) - first);
    }
    tally_batch(pass, lookups, table_count, bounds, join->entries + cell);
  }
}

// Each number of tables has its own loop.
static void tally_band_by_tables(const Pass *pass, uint32_t cell, size_t first, size_t end) {
  _Static_assert(MOST_TABLES == 6, "a case for each");
  switch (pass->join->stream->tables) {
  case 1:
    tally_band(pass, cell, first, end, 1);
    break;
  case 2:
    tally_band(pass, cell, first, end, 2);
    break;
  case 3:
    tally_band(pass, cell, first, end, 3);
    break;
  case 4:
    tally_band(pass, cell, first, end, 4);
    break;
  case 5:
    tally_band(pass, cell, first, end, 5);
    break;
  default:
    tally_band(pass, cell, first, end, 6);
  }
}

// Returns the streamed placements that it tested. `cell` begins the stretch's first batch.
static size_t join_slice(const Join *join, const Slice *slice, uint32_t cell, size_t first,
                         size_t end) {
  Pass pass;
  pass.join = join;
  sieve_for(join, slice, &pass.sieve);
  for (int i = 0; i < SLICE_CELLS; i++)
    pass.rows[i] = slice->cells[i] * (uint32_t)join->stride;
  build_pair_tables(join, slice);
  size_t tested = 0;
  for (; first < end; first += BAND_LENGTH) {
    const size_t length = LESSER(end - first, BAND_LENGTH);
    cell = batch_at(join->stream, cell, first);
    tested += list_survivors(&pass, first, length);
    tally_band_by_tables(&pass, cell, first, first + length);
  }
  return tested;
}

// Every slice meets one stretch of the stream before any meets the next, so that the stretch stays
// in the L2 cache.
static bool join_lists(const Join *join, uint64_t *tested) {
  const Stream *stream = join->stream;
  INVARIANT(join->stretch_length % BAND_LENGTH == 0);
  INVARIANT(join->stride >= round_up(stream->cells, BATCH_CELLS));
  uint32_t cell = 0;
  for (size_t first = 0; first < stream->count; first += join->stretch_length) {
    const size_t end = LESSER(first + join->stretch_length, stream->count);
    cell = batch_at(stream, cell, first);
    for (size_t i = join->first_slice; i < join->fixed->slice_count; i += join->slice_step) {
      *tested += SLICE_LANES * join_slice(join, &join->fixed->slices[i], cell, first, end);
      if (poll_stop(join->poll))
        return false;
    }
  }
  return true;
}

static uint32_t greatest_of(const uint16_t *entries, size_t count) {
  uint16_t greatest = 0;
  for (size_t i = 0; i < count; i++)
    greatest = GREATER(greatest, entries[i]);
  return greatest;
}

static void drain(uint16_t *restrict entries, uint32_t *restrict totals, size_t count,
                  bool overwrite) {
  for (size_t i = 0; i < count; i++) {
    totals[i] = (overwrite ? 0 : totals[i]) + entries[i];
    entries[i] = 0;
  }
}

const DenseKernel SIMD_NAME(dense_kernel) = {join_lists, greatest_of, drain};
