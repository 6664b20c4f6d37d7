// The sparse join, for when hits are rare. For each slice it runs three loops, none of which
// branches on what it finds:
//
//   1. the sieve lists the streamed placements that hold none of the slice's shared diagonals;
//   2. each of those is tested, and the 64-bit words that hold a hit are listed;
//   3. each hit is taken from its word, and looks up or adds to the tally.
//
// Every slice meets one stretch of the stream before any meets the next, so that the stretch's
// probes and its part of the tally stay in the L2 cache.
#include "engine/checkerboard/hits.h"
#include "engine/checkerboard/pair_tables.h"
#include "engine/checkerboard/sieve.h"

enum { BAND_BLOCKS = LONGEST_BAND / SLICE_LANES };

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

// The stream is sorted so that most of its blocks share a fatal diagonal, and need no sifting.
static size_t list_survivors(const Join *join, const Sieve *sieve, size_t first_block,
                             size_t blocks) {
  const uint64_t *shared = join->stream->shared + first_block;
  _Alignas(64) uint8_t marks[BAND_BLOCKS + 8];
  memset(marks, 0, sizeof marks);
  uint64_t *alive = join->scratch->alive;
  for (size_t first = 0; first < blocks; first += 64) {
    uint64_t spared = 0;
    for (size_t block = LESSER(blocks, first + 64); block-- > first;)
      spared += spared + !(shared[block] & sieve->fatal);
    for (; spared; spared &= spared - 1) {
      const size_t block = first + (size_t)lowest_index(spared);
      const Block left = sift(sieve, (first_block + block) * BLOCK_WORDS);
      block_store(alive + block * BLOCK_WORDS, left);
      marks[block] = (uint8_t)block_nonzero_words(left);
    }
  }
  uint16_t *survivors = join->scratch->survivors, *end = survivors;
  uint16_t live_words[LONGEST_BAND / 64 + 64];
  const size_t live = list_bits(live_words, marks, blocks);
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

// The share of the stream that the sieve leaves, guessed from a few slices.
static double surviving_share(const Fixed *fixed) {
  enum { SAMPLES = 8 };
  double sum = 0;
  for (size_t i = 0; i < SAMPLES; i++) {
    const Slice *slice = &fixed->slices[(2 * i + 1) * fixed->slice_count / 2 / SAMPLES];
    double share = 1;
    for (int shared = bit_count(slice->shared); shared > 0; shared--)
      share *= SPARED_BY_A_DIAGONAL;
    sum += share;
  }
  return sum / SAMPLES;
}

// In blocks. A stretch fits the L2 cache, unless so few of it would survive that building each
// slice's tables again would cost more than the cache saves.
static size_t stretch_length(const Join *join, Tally tally) {
  const Stream *stream = join->stream;
  const size_t bytes =
      sizeof(uint16_t) * (tally.rows * tally.stride + stream->count * (size_t)(stream->tables + 3));
  const double table_blocks = stream->tables * stream->width * stream->width;
  const double repaid =
      surviving_share(join->fixed) * (double)stream->count / (PROBES_A_TABLE_BLOCK * table_blocks);
  const size_t stretches = LESSER(divide_up(bytes, join->l2_bytes), 1 + (size_t)repaid);
  return divide_up(stream->bitmap_words / BLOCK_WORDS, stretches);
}

// One slice against the stream's blocks from `first` to `end`, a band at a time.
static void join_slice(Pass *pass, size_t first, size_t end) {
  const Join *join = pass->join;
  const Stream *stream = join->stream;
  Sieve sieve;
  sieve_for(join, pass->slice, &sieve);
  bool has_tables = false;
  for (; first < end; first += BAND_BLOCKS) {
    const size_t count = list_survivors(join, &sieve, first, LESSER(end - first, BAND_BLOCKS));
    if (count == 0)
      continue;
    if (!has_tables)
      build_pair_tables(join, pass->slice);
    has_tables = true;
    pass->probes = stream->probes + first * SLICE_LANES * (size_t)(stream->tables + 1);
    WITH_CONSTANT_TABLES(stream->tables, probe_slice, pass, count);
    join->work->blocks += count;
  }
}

static bool run_pass(Pass *pass) {
  const Join *join = pass->join;
  if (join->fixed->slice_count == 0)
    return true;
  const size_t blocks = join->stream->bitmap_words / BLOCK_WORDS;
  const size_t stretch = stretch_length(join, pass->tally);
  for (size_t first = 0; first < blocks; first += stretch) {
    for (size_t i = join->first_slice; i < join->fixed->slice_count; i += join->slice_step) {
      pass->slice = &join->fixed->slices[i];
      join_slice(pass, first, LESSER(first + stretch, blocks));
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
