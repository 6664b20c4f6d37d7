// A greedy cover. Each slice in turn narrows all the placements that are left to those that hold one
// busy diagonal, then another, for as long as 512 remain. That takes time quadratic in the list, so a
// long list is first cut into groups by its busiest diagonals.
#include "engine/checkerboard/sieve.h"

#include "engine/checkerboard/slices.h"
#include "engine/checkerboard/tuning.h"

#include <math.h>

enum { GROUP_ITEMS = SIEVE_GROUP_SLICES * SLICE_LANES, GROUP_WORDS = GROUP_ITEMS / 64 };

// Some of a group's placements.
typedef struct {
  uint64_t words[GROUP_WORDS];
  size_t count;
} Subset;

typedef struct {
  double gain[64]; // of sharing a diagonal: minus the log of the share of the stream that it spares
  const Poll *poll;
  size_t words;
  Placement group[GROUP_ITEMS];
  uint64_t holders[64][GROUP_WORDS];
  Subset left, narrowed[2];
} Sieve;

size_t sieve_bytes(void) {
  return sizeof(Sieve);
}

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
    shares[diagonal] = (double)(sample->sums[diagonal % 8] >> diagonal / 8 * 8 & UINT8_MAX) /
                       (sample->size + 1);
}

static void shares_in_list(const Placement *items, size_t count, double shares[64]) {
  Sample sample = {0};
  for (size_t i = 0; i < UINT8_MAX; i++)
    sample_add(&sample, items[i * count / UINT8_MAX].diagonals);
  sample_shares(&sample, shares);
}

static void shares_in_subset(const Sieve *sieve, const Subset *subset, double shares[64]) {
  Sample sample = {0};
  const size_t step = subset->count / UINT8_MAX + 1;
  for (size_t word = 0; word < sieve->words; word += step)
    for (uint64_t bits = subset->words[word]; bits && sample.size < UINT8_MAX; bits &= bits - 1)
      sample_add(&sample, sieve->group[word * 64 + (size_t)lowest_index(bits)].diagonals);
  sample_shares(&sample, shares);
}

// The most gain for the placements given up, or -1. A diagonal that leaves too few to narrow again
// gives up all but one slice.
static int best_diagonal(const Sieve *sieve, const double shares[64], size_t count, uint64_t tried) {
  int best = -1;
  double best_value = 0;
  for (int diagonal = 0; diagonal < 64; diagonal++) {
    const double holders = shares[diagonal] * (double)count;
    if (tried >> diagonal & 1 || holders < 0.9 * SLICE_LANES)
      continue;
    const double kept = holders < 2.2 * SLICE_LANES ? SLICE_LANES - 1 : holders;
    const double value = sieve->gain[diagonal] / log((double)count / kept);
    if (value > best_value) {
      best = diagonal;
      best_value = value;
    }
  }
  return best;
}

// The portable bit count, in a form that the compiler can vectorise.
static void narrow(const Sieve *sieve, const Subset *from, int diagonal, Subset *restrict to) {
  uint64_t count = 0;
  for (size_t i = 0; i < sieve->words; i++) {
    uint64_t bits = to->words[i] = from->words[i] & sieve->holders[diagonal][i];
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    count += (bits + (bits >> 8)) & UINT64_C(0x00ff00ff00ff00ff);
  }
  _Static_assert(GROUP_WORDS * 16 <= UINT16_MAX, "four 16-bit sums must hold a group");
  to->count = (count & 0xffff) + (count >> 16 & 0xffff) + (count >> 32 & 0xffff) + (count >> 48);
}

static const Subset *find_next_slice(Sieve *sieve) {
  const Subset *best = &sieve->left;
  double shares[64];
  shares_in_subset(sieve, best, shares);
  uint64_t tried = 0;
  for (int diagonal; (diagonal = best_diagonal(sieve, shares, best->count, tried)) >= 0;) {
    Subset *trial = &sieve->narrowed[best == sieve->narrowed];
    tried |= UINT64_C(1) << diagonal;
    narrow(sieve, best, diagonal, trial);
    if (trial->count >= SLICE_LANES) {
      best = trial;
      shares_in_subset(sieve, best, shares);
    }
  }
  return best;
}

static void load_group(Sieve *sieve, const Placement *items, size_t count) {
  memcpy(sieve->group, items, count * sizeof *items);
  for (size_t first = 0; first < count; first += SLICE_LANES) {
    BitMatrix matrix = {{0}};
    for (size_t i = first; i < LESSER(count, first + SLICE_LANES); i++)
      matrix_set_lane(matrix, i - first, items[i].diagonals);
    matrix_transpose(matrix);
    for (int diagonal = 0; diagonal < 64; diagonal++)
      memcpy(sieve->holders[diagonal] + first / 64, matrix[diagonal], sizeof matrix[diagonal]);
  }
  sieve->words = divide_up(count, 64);
  memcpy(sieve->left.words, sieve->holders[LANE_IN_USE], sieve->words * sizeof(uint64_t));
  sieve->left.count = count;
}

static void cover_group(Sieve *sieve, Placement *items, size_t count) {
  load_group(sieve, items, count);
  while (sieve->left.count > 0) {
    const Subset *chosen = sieve->left.count > SLICE_LANES ? find_next_slice(sieve) : &sieve->left;
    const Placement *end = items + LESSER(sieve->left.count, SLICE_LANES);
    sieve->left.count -= (size_t)(end - items);
    for (size_t word = 0; items < end; word++) {
      for (uint64_t bits = chosen->words[word]; bits && items < end; bits &= bits - 1) {
        *items++ = sieve->group[word * 64 + (size_t)lowest_index(bits)];
        sieve->left.words[word] ^= bits & (0 - bits);
      }
    }
  }
}

// Swaps always and advances by the bit, because a branch here would be a coin toss.
static size_t move_holders_forward(Placement *items, size_t count, int diagonal) {
  size_t front = 0;
  for (size_t at = 0; at < count; at++) {
    const Placement item = items[at];
    items[at] = items[front];
    items[front] = item;
    front += item.diagonals >> diagonal & 1;
  }
  return front;
}

static bool arrange(Sieve *sieve, Placement *items, size_t count, uint64_t tried) {
  while (count > GROUP_ITEMS) {
    double shares[64];
    shares_in_list(items, count, shares);
    const int diagonal = best_diagonal(sieve, shares, count, tried);
    size_t front = GROUP_ITEMS;
    if (diagonal >= 0) {
      tried |= UINT64_C(1) << diagonal;
      front = move_holders_forward(items, count, diagonal) / SLICE_LANES * SLICE_LANES;
    }
    if (poll_stop(sieve->poll) || !arrange(sieve, items, front, tried))
      return false;
    items += front;
    count -= front;
  }
  cover_group(sieve, items, count);
  return true;
}

nq_status sieve_arrange(Placement *items, size_t count, Buffer *memory, const Poll *poll) {
  if (count <= SLICE_LANES)
    return NQ_OK;
  Sieve *sieve = buffer_reserve(memory, sizeof *sieve);
  if (!sieve)
    return NQ_NO_MEMORY;
  sieve->poll = poll;
  // The streamed rows lie a little above or below these, so neighbouring diagonals count too.
  double shares[64];
  shares_in_list(items, count, shares);
  const int reach = 2;
  for (int diagonal = 0; diagonal < 64; diagonal++) {
    double nearby = 0;
    for (int other = GREATER(diagonal - reach, 0); other <= LESSER(diagonal + reach, 63); other++)
      nearby += shares[other];
    sieve->gain[diagonal] = -log(1 - nearby / (2 * reach + 1));
  }
  return arrange(sieve, items, count, 0) ? NQ_OK : NQ_CANCELLED;
}
