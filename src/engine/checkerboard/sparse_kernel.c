// The sparse join, for when hits are rare. For each slice it runs three loops, none of which
// branches on what it finds:
//
//   1. the sieve lists the streamed placements that hold none of the slice's shared diagonals;
//   2. each of those is tested, and the 64-bit words that hold a hit are listed;
//   3. each hit is taken from its word, and looks up or adds to the tally.
//
// The stream goes by in bands, so that a band's probes and its part of the tally stay in the L2
// cache.
#include "engine/checkerboard/hits.h"
#include "engine/checkerboard/pair_tables.h"
#include "engine/checkerboard/sieve.h"

typedef struct {
  const Join *join;
  const Slice *slice;
  const uint16_t *probes; // of the band
  Tally tally;
  uint128 *sum; // of the hits' entries; NULL to add the hits to the tally
  // Of late, halved now and then.
  size_t probes_tried, hits_seen;
} Pass;

// Lists the set bits of some bytes, eight at a time; those after `count` must be zero.
ALWAYS_INLINE size_t list_bits(uint16_t *to, const uint8_t *bytes, size_t count) {
  uint16_t *end = to;
  for (size_t at = 0; at < count; at += 8)
    end = list_word_bits(end, word_of_bytes(bytes + at), (unsigned)at * 8);
  return (size_t)(end - to);
}

static size_t list_survivors(const Join *join, const Slice *slice, size_t first_word,
                             size_t words) {
  const uint64_t *alive = join->scratch->alive;
  Sieve sieve;
  sieve_for(join, slice, &sieve);
  sift(join, &sieve, first_word, words);
  uint8_t marks[LONGEST_BAND / SLICE_LANES + 8];
  memset(marks + words / BLOCK_WORDS, 0, 8);
  for (size_t word = 0; word < words; word += BLOCK_WORDS)
    marks[word / BLOCK_WORDS] = (uint8_t)block_nonzero_words(block_load(alive + word));
  uint16_t *survivors = join->scratch->survivors, *end = survivors;
  uint16_t live_words[LONGEST_BAND / 64 + 64];
  const size_t live = list_bits(live_words, marks, words / BLOCK_WORDS);
  for (size_t i = 0; i < live; i++)
    end = list_word_bits(end, alive[live_words[i]], live_words[i] * 64U);
  return (size_t)(end - survivors);
}

ALWAYS_INLINE size_t keep_those_that_hit(const Pass *pass, uint16_t *survivors, size_t count,
                                         int table_count) {
  const uint64_t *tables = pass->join->scratch->tables;
  const uint16_t *probes = pass->probes;
  size_t kept = 0;
  for (size_t first = 0; first < count; first += 64) {
    const size_t end = LESSER(count, first + 64);
    uint64_t hit = 0; // the last probe's bit is the lowest
#pragma GCC unroll 4
    for (size_t i = first; i < end; i++)
      hit += hit + block_any(hits_of(tables, probes + survivors[i] * (size_t)(table_count + 1),
                                     table_count));
    for (; hit; hit ^= UINT64_C(1) << highest_index(hit))
      survivors[kept++] = survivors[end - 1 - (size_t)highest_index(hit)];
  }
  return kept;
}

ALWAYS_INLINE size_t probe_batch(Pass *pass, const uint16_t *survivors, size_t count,
                                 int table_count) {
  JoinScratch *scratch = pass->join->scratch;
  const uint16_t *probes = pass->probes;
#pragma GCC unroll 2
  for (size_t i = 0; i < count; i++) {
    const uint16_t *probe = probes + survivors[i] * (size_t)(table_count + 1);
    keep_block(&scratch->hits, i, hits_of(scratch->tables, probe, table_count), probe[table_count]);
  }
  return take_hits(&scratch->hits, count, pass->slice, pass->tally, pass->sum);
}

ALWAYS_INLINE void probe_slice(Pass *pass, size_t count, int table_count) {
  uint16_t *survivors = pass->join->scratch->survivors;
  const bool rare = pass->hits_seen * RARE_HIT_PROBES < pass->probes_tried;
  pass->probes_tried = pass->probes_tried / 2 + count;
  if (rare)
    count = keep_those_that_hit(pass, survivors, count, table_count);
  size_t hits = 0;
  for (size_t at = 0; at < count; at += PROBE_BATCH)
    hits += probe_batch(pass, survivors + at, LESSER(count - at, PROBE_BATCH), table_count);
  pass->hits_seen = pass->hits_seen / 2 + hits;
  pass->join->work->hits += hits;
}

// In words of the bitmaps: as even as can be, and whole blocks.
static size_t band_words(const Join *join, Tally tally) {
  const Stream *stream = join->stream;
  const size_t bytes =
      sizeof(uint16_t) * (tally.rows * tally.stride + stream->count * (size_t)(stream->tables + 3));
  const size_t blocks = stream->bitmap_words / BLOCK_WORDS;
  const size_t bands =
      GREATER(divide_up(bytes, join->l2_bytes), divide_up(blocks, LONGEST_BAND / SLICE_LANES));
  return divide_up(blocks, bands) * BLOCK_WORDS;
}

static bool run_pass(Pass *pass) {
  const Join *join = pass->join;
  const Stream *stream = join->stream;
  const size_t band = band_words(join, pass->tally);
  for (size_t first = 0; first < stream->bitmap_words; first += band) {
    pass->probes = stream->probes + first * 64 * (size_t)(stream->tables + 1);
    for (size_t i = join->first_slice; i < join->fixed->slice_count; i += join->slice_step) {
      pass->slice = &join->fixed->slices[i];
      const size_t count =
          list_survivors(join, pass->slice, first, LESSER(band, stream->bitmap_words - first));
      if (count > 0) {
        build_pair_tables(join, pass->slice);
        WITH_CONSTANT_TABLES(stream->tables, probe_slice, pass, count);
        join->work->blocks += count;
      }
      if (poll_stop(join->poll))
        return false;
    }
  }
  return true;
}

static bool tally_sparsely(const Join *join, Tally tally) {
  return run_pass(&(Pass){.join = join, .tally = tally});
}

static bool probe_sparsely(const Join *join, Tally tally, uint128 *sum) {
  return run_pass(&(Pass){.join = join, .tally = tally, .sum = sum});
}

const SparseKernel SIMD_NAME(sparse_kernel) = {tally_sparsely, probe_sparsely};
