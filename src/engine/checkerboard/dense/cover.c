#include "engine/checkerboard/dense/cover.h"

#include "base/bits.h"

#include <math.h>
#include <string.h>

enum { MOST_FAILED_TRIES = 6 }; // for one slice

// Up to 255 placements' diagonals, counted side by side: byte b of sums[i] is diagonal 8 b + i.
typedef struct {
  uint64_t sums[8];
  unsigned size;
} Sample;

ALWAYS_INLINE void sample_add(Sample *sample, uint64_t diagonals) {
  for (int i = 0; i < 8; i++)
    sample->sums[i] += diagonals >> i & UINT64_C(0x0101010101010101);
  sample->size++;
}

// The share of the sample that holds each diagonal.
static void sample_shares(const Sample *sample, double shares[64]) {
  for (int diagonal = 0; diagonal < 64; diagonal++)
    shares[diagonal] =
        (double)(sample->sums[diagonal % 8] >> diagonal / 8 * 8 & UINT8_MAX) / (sample->size + 1);
}

static void shares_in_list(const Placement *items, size_t count, double shares[64]) {
  Sample sample = {0};
  for (size_t i = 0; i < UINT8_MAX; i++)
    sample_add(&sample, items[i * count / UINT8_MAX].diagonals);
  sample_shares(&sample, shares);
}

static void shares_in_subset(const Cover *cover, const Subset *subset, double shares[64]) {
  Sample sample = {0};
  const size_t step = subset->count / UINT8_MAX + 1;
  for (size_t word = 0; word < cover->words; word += step)
    for (uint64_t bits = subset->words[word]; bits && sample.size < UINT8_MAX; bits &= bits - 1)
      sample_add(&sample, cover->group[word * 64 + (size_t)lowest_index(bits)]);
  sample_shares(&sample, shares);
}

// The most gain for the placements given up, or -1.
static int best_diagonal(const Cover *cover, const double shares[64], size_t count,
                         uint64_t tried) {
  int best = -1;
  double best_value = 0;
  for (int diagonal = 0; diagonal < 64; diagonal++) {
    const double holders = shares[diagonal] * (double)count;
    if (tried >> diagonal & 1 || holders < 0.9 * SLICE_LANES)
      continue;
    const double value = cover->gain[diagonal] / -log(shares[diagonal]);
    if (value > best_value) {
      best = diagonal;
      best_value = value;
    }
  }
  return best;
}

// The streamed rows lie a little above or below these, so neighbouring diagonals count too.
void cover_weigh(Cover *cover, const Placement *items, size_t count) {
  enum { REACH = 2 };
  double shares[64];
  shares_in_list(items, count, shares);
  for (int diagonal = 0; diagonal < 64; diagonal++) {
    double nearby = 0;
    for (int other = GREATER(diagonal - REACH, 0); other <= LESSER(diagonal + REACH, 63); other++)
      nearby += shares[other];
    cover->gain[diagonal] = -log(1 - nearby / (2 * REACH + 1));
  }
  // This one holds for whole cells, so it takes nothing from the narrowing that follows.
  cover->gain[SLIDES_LEFT] = -4 * log(1 - shares[SLIDES_LEFT]);
}

// This file is built for any CPU, so it counts bits in a form that the compiler can vectorise.
static void measure(const Cover *cover, Subset *subset) {
  size_t count = 0;
  for (size_t i = 0, words = cover->words; i < words; i++) {
    uint64_t bits = count_bits_by_byte(subset->words[i]);
    bits += bits >> 8;
    bits += bits >> 16;
    bits = (bits + (bits >> 32)) & UINT8_MAX;
    subset->word_counts[i] = (uint8_t)bits;
    count += bits;
  }
  size_t lanes = 0, word = 0;
  for (const CoverCell *cell = cover->cells; cell < cover->cells + cover->cell_count; cell++) {
    size_t in_cell = cell->spare_lanes;
    for (; word < cell->end_word; word++)
      in_cell += subset->word_counts[word];
    lanes += in_cell / CELL_LANES * CELL_LANES;
  }
  subset->count = count;
  subset->lanes = lanes;
}

void cover_clear(Cover *cover) {
  cover->words = cover->cell_count = cover->left.count = 0;
}

// Each cell begins a new word.
size_t cover_add(Cover *cover, uint32_t cell, const uint64_t *diagonals, size_t count) {
  count = LESSER(count, 64 * (GROUP_WORDS - cover->words));
  if (count == 0)
    return 0;
  memcpy(cover->group + 64 * cover->words, diagonals, count * sizeof *diagonals);
  cover->left.count += count;
  for (size_t first = 0; first < count; first += 64)
    cover->left.words[cover->words++] = UINT64_MAX >> (64 - LESSER(count - first, 64));
  cover->cells[cover->cell_count++] = (CoverCell){(uint16_t)cell, (uint16_t)cover->words,
                                                  (uint16_t)(round_up(count, CELL_LANES) - count)};
  return count;
}

void cover_start(Cover *cover) {
  const size_t placements = cover->left.count;
  cover->narrows =
      placements > SLICE_LANES && placements >= SHORTEST_SIEVED_CELL * cover->cell_count;
  if (!cover->narrows)
    return;
  for (size_t first = 0; first < cover->words; first += BLOCK_WORDS) {
    BitMatrix matrix = {{0}};
    for (size_t word = first; word < LESSER(cover->words, first + BLOCK_WORDS); word++)
      for (size_t i = 0; i < 64 && cover->left.words[word] >> i; i++)
        matrix_set_lane(matrix, (word - first) * 64 + i, cover->group[word * 64 + i]);
    matrix_transpose(matrix);
    for (int diagonal = 0; diagonal < 64; diagonal++)
      memcpy(cover->holders[diagonal] + first, matrix[diagonal], sizeof matrix[diagonal]);
  }
}

const Subset *cover_next(Cover *cover) {
  const Subset *best = &cover->left;
  measure(cover, &cover->left);
  if (best->lanes <= SLICE_LANES || !cover->narrows)
    return best->count ? best : NULL;
  double shares[64];
  shares_in_subset(cover, best, shares);
  uint64_t tried = 0;
  for (int failures = 0; failures < MOST_FAILED_TRIES;) {
    const int diagonal = best_diagonal(cover, shares, best->lanes, tried);
    if (diagonal < 0)
      break;
    tried |= UINT64_C(1) << diagonal;
    Subset *trial = &cover->narrowed[best == cover->narrowed];
    for (size_t i = 0, words = cover->words; i < words; i++)
      trial->words[i] = best->words[i] & cover->holders[diagonal][i];
    measure(cover, trial);
    if (trial->lanes < SLICE_LANES) {
      failures++;
    } else {
      best = trial;
      shares_in_subset(cover, best, shares);
    }
  }
  return best;
}
