// A greedy tree. Each node picks the diagonal that spares the most work, moves the placements that
// hold it to the front in whole slices, and goes on within both parts.
#include "engine/checkerboard/sieve.h"

#include "engine/checkerboard/slices.h"
#include "engine/checkerboard/tuning.h"

enum { POLLED_ITEMS = 1 << 16 };

typedef struct {
  double busy[64]; // how often the streamed side holds each diagonal, going by this side
  const Poll *poll;
} Sieve;

// How many of the items hold each diagonal; from an even sample if they are many.
static void count_holders(const Placement *items, size_t count, size_t holders[64]) {
  const size_t step = count / (2 * SIEVE_SAMPLE) * 2 + 1;
  memset(holders, 0, 64 * sizeof *holders);
  for (size_t at = 0; at < count;) {
    uint64_t sums[8] = {0}; // byte b of sums[i] counts diagonal 8 b + i
    for (int room = UINT8_MAX; room > 0 && at < count; room--, at += step)
      for (int i = 0; i < 8; i++)
        sums[i] += items[at].diagonals >> i & UINT64_C(0x0101010101010101);
    for (int diagonal = 0; diagonal < 64; diagonal++)
      holders[diagonal] += step * (sums[diagonal % 8] >> diagonal / 8 * 8 & UINT8_MAX);
  }
}

// Returns -1 if no diagonal outside `tried` fills a slice.
static int best_diagonal(const Sieve *sieve, const Placement *items, size_t count, uint64_t tried) {
  size_t holders[64];
  count_holders(items, count, holders);
  int best = -1;
  double best_gain = 0;
  for (int diagonal = 0; diagonal < 64; diagonal++) {
    const size_t slices = holders[diagonal] / SLICE_LANES;
    const double gain = sieve->busy[diagonal] * (double)slices;
    if (gain > best_gain && !(tried >> diagonal & 1)) {
      best = diagonal;
      best_gain = gain;
    }
  }
  return best;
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

static bool arrange(const Sieve *sieve, Placement *items, size_t count, uint64_t tried) {
  while (count > SLICE_LANES) {
    const int diagonal = best_diagonal(sieve, items, count, tried);
    if (diagonal < 0)
      break;
    tried |= UINT64_C(1) << diagonal;
    const size_t front = move_holders_forward(items, count, diagonal) / SLICE_LANES * SLICE_LANES;
    if ((count > POLLED_ITEMS && poll_stop(sieve->poll)) || !arrange(sieve, items, front, tried))
      return false;
    items += front;
    count -= front;
  }
  return true;
}

bool sieve_arrange(Placement *items, size_t count, const Poll *poll) {
  Sieve sieve = {.poll = poll};
  size_t holders[64];
  count_holders(items, count, holders);
  // The streamed rows lie a little above or below these, so neighbours count too.
  for (int diagonal = 0; diagonal < 64; diagonal++)
    for (int near = GREATER(diagonal - 2, 0); near <= LESSER(diagonal + 2, 63); near++)
      sieve.busy[diagonal] += (double)holders[near];
  return arrange(&sieve, items, count, 0);
}
