// Counts one colour exactly, for every cell of one small board with every cell of the other. This
// is the folder's front door: it builds the two lists or finds them again, and runs the join.
#ifndef ENGINE_CHECKERBOARD_DENSE_DENSE_H
#define ENGINE_CHECKERBOARD_DENSE_DENSE_H

#include "engine/checkerboard/dense/join.h"

// No entry reaches this, so the callers' sums and products have known bounds. Typical entries of
// n = 32 are a few thousand, and a count that did reach it would fail.
enum { ENTRY_BOUND = 1 << 20 };

// The hits of each fixed cell (a row here) and each streamed cell. An entry is digits[0] + base *
// digits[1]. Nearly every tally needs only the first table, and then the second is NULL.
typedef struct {
  const uint16_t *digits[2];
  uint32_t base;
  size_t stride;
  uint64_t pairs; // of placements, that it comes from
  bool is_zero;   // never said of a sample
} Tally;

static inline uint32_t tally_at(const Tally *tally, size_t at) {
  return tally->digits[0][at] + (tally->digits[1] ? tally->base * tally->digits[1][at] : 0);
}

// An odd number of cache lines, so that a column of a table spreads over the cache's sets.
static inline size_t tally_stride(size_t length) {
  return (divide_up(length, 32) | 1) * 32;
}

typedef enum { FIXED, STREAMED } Side;

enum { MOST_KEPT_LISTS = 2 * MOST_QUEENS };

// A list is the same wherever its rows slide, so `shape` has them from bit 0.
typedef struct {
  uint32_t shape;
  uint64_t name;
  uint64_t last_use; // 0 if there is no list here
  Fixed fixed;
  Stream stream;
} KeptList;

// What one thread has for its joins. Laps, rings and row sets go by the same settings and profile.
typedef struct {
  Placements found;
  Settings settings;
  Profile profile;
  Sampling sampling;
  bool may_scatter, scatters[2]; // if it may, each join tells whether its colour's next one does
  int list_room[2][2]; // by colour and side, as are the lists; 1 unless the caller raises it
  KeptList lists[2][2][MOST_KEPT_LISTS];
  uint64_t uses;
  struct {
    Buffer scratch, sorted, sieve, marks, bytes, entries, digits;
  } room;
} Dense;

void dense_start(Dense *dense, const Tuning *tuning); // from zeros
void dense_forget(Dense *dense);                      // the lists
void dense_release(Dense *dense); // the lists and their memory; it can be used again

// A bound on what one join needs beside its lists.
size_t join_bytes(uint32_t fixed_cells, uint32_t streamed_cells, size_t streamed_count, int queens);

// The tally lasts until the next call. NQ_MISMATCH means that it could not be counted exactly.
nq_status dense_count(Dense *dense, Colour colour, const SmallBoard boards[2], Alignment alignment,
                      const Poll *poll, Tally *tally);

#endif
