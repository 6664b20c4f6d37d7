// The cover's search for one slice. It is a kernel for the sake of each set's own bit counting.
#include "engine/checkerboard/dense/cover.h"
#include "simd/simd.h"

#include <math.h>

enum { MOST_FAILED_TRIES = 6 }; // for one slice

// The share of the subset that holds each diagonal, from up to 255 of its placements. They are
// counted side by side: byte b of sums[i] is diagonal 8 b + i.
static void find_shares(const Cover *cover, const Subset *subset, float shares[64]) {
  static const uint64_t SHIFTS[8] = {0, 1, 2, 3, 4, 5, 6, 7};
  uint64_t sums[8] = {0};
  unsigned size = 0;
  const size_t step = subset->count / UINT8_MAX + 1;
  for (size_t word = 0; word < cover->words; word += step) {
    for (uint64_t bits = subset->words[word]; bits && size < UINT8_MAX; bits &= bits - 1, size++) {
      const uint64_t diagonals = cover->group[word * 64 + (size_t)lowest_index(bits)];
#pragma GCC unroll 1
      for (int i = 0; i < 8; i++)
        sums[i] += diagonals >> SHIFTS[i] & UINT64_C(0x0101010101010101);
    }
  }
  for (int diagonal = 0; diagonal < 64; diagonal++)
    shares[diagonal] =
        (float)(sums[diagonal % 8] >> diagonal / 8 * 8 & UINT8_MAX) / (float)(size + 1);
}

// The most gain for the placements given up, or -1.
static int best_diagonal(const Cover *cover, const float shares[64], size_t lanes, uint64_t tried) {
  int best = -1;
  float best_value = 0;
  for (int diagonal = 0; diagonal < 64; diagonal++) {
    if (tried >> diagonal & 1 || shares[diagonal] * (float)lanes < 0.9F * SLICE_LANES)
      continue;
    const float value = cover->gain[diagonal] / -logf(shares[diagonal]);
    if (value > best_value) {
      best = diagonal;
      best_value = value;
    }
  }
  return best;
}

static void count_lanes(const Cover *cover, Subset *subset) {
  size_t count = 0, lanes = 0;
  for (size_t i = 0; i < cover->cell_count; i++) {
    count += subset->cell_counts[i];
    lanes += ((size_t)subset->cell_counts[i] + cover->cells[i].spare_lanes) / BUNDLE_LANES *
             BUNDLE_LANES;
  }
  subset->count = count;
  subset->lanes = lanes;
}

// A running count goes by word, since a loop for each cell would keep ending unforeseen.
static void narrow(const Cover *cover, const Subset *from, int diagonal, Subset *to) {
  const uint64_t *holders = cover->holders + (size_t)diagonal * cover->room, *words = from->words;
  uint64_t *narrowed = to->words;
  uint32_t *counts = to->cell_counts, count = 0;
#pragma GCC unroll 4
  for (size_t word = 0, end = cover->words; word < end; word++) {
    const uint64_t both = words[word] & holders[word];
    narrowed[word] = both;
    counts[word] = count += (uint32_t)bit_count(both);
  }
  count = 0;
  for (size_t i = 0; i < cover->cell_count; i++) { // in place: no cell ends before its own word
    const uint32_t so_far = counts[cover->cells[i].end_word - 1];
    counts[i] = so_far - count;
    count = so_far;
  }
  count_lanes(cover, to);
}

static const Subset *next_subset(Cover *cover) {
  const Subset *best = &cover->left;
  count_lanes(cover, &cover->left);
  if (best->lanes <= SLICE_LANES || !cover->narrows)
    return best->count ? best : NULL;
  float shares[64];
  find_shares(cover, best, shares);
  uint64_t tried = 0;
  for (int failures = 0; failures < MOST_FAILED_TRIES;) {
    const int diagonal = best_diagonal(cover, shares, best->lanes, tried);
    if (diagonal < 0)
      break;
    tried |= UINT64_C(1) << diagonal;
    Subset *trial = &cover->narrowed[best == cover->narrowed];
    narrow(cover, best, diagonal, trial);
    if (trial->lanes < SLICE_LANES) {
      failures++;
    } else {
      best = trial;
      find_shares(cover, best, shares);
    }
  }
  return best;
}

const CoverKernel SIMD_NAME(cover_kernel) = {next_subset};
