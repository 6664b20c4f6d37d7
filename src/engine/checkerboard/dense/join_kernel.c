// The dense join. Each half of a byte of a slice is a bundle of four placements of one cell. So
// counting the bits in each half, summed over a streamed cell, gives the hits of 128 pairs of cells
// at once.
//
// Those sums belong to as many different rows of the tally. So a batch of 16 streamed cells is
// summed together and transposed, which leaves 16 neighbouring entries for each row.
#include "base/invariant.h"
#include "engine/checkerboard/dense/pair_tables.h"
#include "engine/checkerboard/dense/sieve.h"

// One slice on its way through a stretch of the stream.
typedef struct {
  const Join *join;
  Sieve sieve;
  uint32_t rows[SLICE_BUNDLES]; // where each bundle's row of the tally begins
} Pass;

// For a word that seldom has more than a few bits. Those take no branch.
ALWAYS_INLINE uint16_t *list_few_bits(uint16_t *to, uint64_t word, unsigned base) {
  uint16_t *const end = to + bit_count(word);
  do {
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++, word &= word - 1)
      *to++ = (uint16_t)(base + (unsigned)lowest_index(word | UINT64_C(1) << 63));
  } while (word);
  return end;
}

// Lists the placements of a band that the sieve leaves, numbered from its first. Returns how many.
static size_t list_survivors(const Pass *pass, size_t first, size_t length) {
  JoinScratch *scratch = pass->join->scratch;
  const size_t words = divide_up(length, 64);
  for (size_t word = 0; word < words; word += BLOCK_WORDS)
    block_store(scratch->alive + word, sift(&pass->sieve, first / 64 + word));
  uint16_t *end = scratch->survivors;
  const bool few = pass->sieve.count >= DIAGONALS_FOR_FEW_SURVIVORS;
  for (size_t word = 0; word < words; word++) {
    scratch->alive_before[word] = (uint16_t)(end - scratch->survivors);
    end = few ? list_few_bits(end, scratch->alive[word], (unsigned)word * 64)
              : list_word_bits(end, scratch->alive[word], (unsigned)word * 64);
  }
  *end = 0; // an empty cell looks at one survivor, and drops its hits
  return scratch->alive_before[words] = (uint16_t)(end - scratch->survivors);
}

ALWAYS_INLINE size_t survivors_before(const JoinScratch *scratch, size_t place) {
  return scratch->alive_before[place / 64] +
         (size_t)bit_count(scratch->alive[place / 64] & ~(UINT64_MAX << place % 64));
}

// For the bundles in the low (0) or the high (1) half of each byte.
static void add_batch(const Pass *pass, Block sums[BATCH_CELLS], size_t half, uint16_t *entries) {
  enum { QUARTER = SLICE_BUNDLES / 4 };
  blocks_transpose_bytes(sums);
  for (size_t byte = 0; byte < BATCH_CELLS; byte++) {
    // The rows are read first, because a load after a store waits for that store's address.
    const uint32_t *rows = pass->rows + 2 * byte + half;
    const uint32_t row[4] = {rows[0], rows[QUARTER], rows[2 * QUARTER], rows[3 * QUARTER]};
    const Block sum = sums[byte];
#pragma GCC unroll 4
    for (int quarter = 0; quarter < 4; quarter++)
      block_tally_quarter(sum, quarter, entries + row[quarter]);
  }
}

// Counts one bundle's hits again, straight into the tally.
static void add_bundle(const Pass *pass, const uint16_t *lookups, size_t first, size_t end,
                       size_t lane, uint16_t *entries) {
  const JoinScratch *scratch = pass->join->scratch;
  const int table_count = pass->join->stream->tables;
  uint16_t *entry = entries + pass->rows[lane / BUNDLE_LANES];
  unsigned count = *entry;
  for (size_t i = first; i < end; i++) {
    const uint16_t *lookup = lookups + scratch->survivors[i] * lookups_stride(table_count);
    uint64_t hits = (uint64_t)low_bits(BUNDLE_LANES) << lane % 64;
    for (int table = 0; table < table_count; table++)
      hits &= scratch->tables[le16toh(lookup[table]) + lane / 64];
    count += (unsigned)bit_count(hits);
  }
  *entry = (uint16_t)LESSER(count, UINT16_MAX);
}

// For the few sums that do not fit their bytes. It leaves zeros in their place.
static Block settle_full_bytes(const Pass *pass, const uint16_t *lookups, size_t first, size_t end,
                               Block sums, size_t half, uint16_t *entries) {
  _Alignas(64) uint64_t words[BLOCK_WORDS];
  block_store(words, sums);
  for (size_t word = 0; word < BLOCK_WORDS; word++) {
    for (uint64_t full = full_bytes_of(words[word]); full; full &= full - 1) {
      const size_t bit = (size_t)lowest_index(full) - 7;
      add_bundle(pass, lookups, first, end, 64 * word + bit + BUNDLE_LANES * half, entries);
      words[word] ^= (uint64_t)UINT8_MAX << bit;
    }
  }
  return block_load(words);
}

// For each bundle, the sum over the survivors d from `first` to `end` of the bundle's bits in
//
//   tables[0][d] & tables[1][d] & ...
//
// The survivors go in twos. One is always looked at before those, and counts if they are odd.
ALWAYS_INLINE void tally_cell(const JoinScratch *scratch, const uint16_t *lookups, int table_count,
                              size_t first, size_t end, Block *low_sums, Block *high_sums) {
  const size_t stride = lookups_stride(table_count), odd = (end - first) % 2;
  const uint16_t *survivor = scratch->survivors + first;
  const Block single = hits_of(scratch->tables, lookups + *survivor * stride, table_count);
  ByteSums low[BLOCK_PARTS], high[BLOCK_PARTS];
  FOR_EACH_PART(part) {
    const Bits hits = single.part[part];
    low[part] = (ByteSums)bits_count_low_halves(hits & LOW_HALVES * odd);
    high[part] = (ByteSums)bits_count_low_halves(hits >> 4 & LOW_HALVES * odd);
  }
  for (survivor += odd; survivor < scratch->survivors + end; survivor += 2) {
    const Block a = hits_of(scratch->tables, lookups + survivor[0] * stride, table_count);
    const Block b = hits_of(scratch->tables, lookups + survivor[1] * stride, table_count);
    FOR_EACH_PART(part) {
      const Bits x = a.part[part], y = b.part[part];
      low[part] = bits_add_bytes(low[part], bits_count_halves_of_two(x, y, 0));
      high[part] = bits_add_bytes(high[part], bits_count_halves_of_two(x, y, 1));
    }
  }
  FOR_EACH_PART(part) {
    memcpy(&low_sums->part[part], &low[part], sizeof(Bits));
    memcpy(&high_sums->part[part], &high[part], sizeof(Bits));
  }
}

// Hits are so rare that a byte nearly always holds a whole cell's sum.
ALWAYS_INLINE void tally_batch(const Pass *pass, const uint16_t *lookups, int table_count,
                               const size_t bounds[BATCH_CELLS + 1], uint16_t *entries) {
  const JoinScratch *scratch = pass->join->scratch;
  Block sums[2][BATCH_CELLS];
  for (int cell = 0; cell < BATCH_CELLS; cell++) {
    tally_cell(scratch, lookups, table_count, bounds[cell], bounds[cell + 1], &sums[0][cell],
               &sums[1][cell]);
    if (__builtin_expect(blocks_have_full_byte(sums[0][cell], sums[1][cell]), 0))
      for (size_t half = 0; half < 2; half++)
        sums[half][cell] = settle_full_bytes(pass, lookups, bounds[cell], bounds[cell + 1],
                                             sums[half][cell], half, entries + cell);
  }
  add_batch(pass, sums[0], 0, entries);
  add_batch(pass, sums[1], 1, entries);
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
    const uint32_t *starts = stream->starts + cell;
    size_t bounds[BATCH_CELLS + 1];
    for (size_t i = 0; i <= BATCH_CELLS; i++) {
      const size_t start = starts[i];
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
  for (int i = 0; i < SLICE_BUNDLES; i++)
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
