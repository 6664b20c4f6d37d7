// Counts one colour exactly, for every cell of one small board with every cell of the other. This
// is the folder's front door: it builds the two lists or finds them again, and runs the join.
#ifndef ENGINE_CHECKERBOARD_DENSE_DENSE_H
#define ENGINE_CHECKERBOARD_DENSE_DENSE_H

#include "engine/checkerboard/dense/join.h"
#include "engine/checkerboard/profile.h"

typedef enum { FIXED, STREAMED } Side;

enum {
  // No entry of a tally reaches this, so the callers' sums and products have known bounds. Typical
  // entries of n = 32 are a few thousand, and a count that did reach it would fail.
  ENTRY_BOUND = 1 << 20,
  MOST_KEPT_LISTS = 2 * MOST_QUEENS
};

// The hits of each fixed cell (a row here) and each streamed cell.
typedef struct {
  const uint32_t *entries;
  size_t stride;
  uint64_t pairs; // of placements, that it comes from
  bool is_zero;   // never said of a sample
} Tally;

typedef struct {
  uint32_t rows; // which are the board's columns, if it is transposed
  const Cells *cells;
  uint64_t cells_name; // the same only for the same cells, until dense_forget
} SmallBoard;

// A list is the same wherever its rows slide, so `shape` has them from bit 0.
typedef struct {
  uint32_t shape;
  uint64_t cells_name;
  uint64_t last_use; // 0 if there is no list here
  Fixed fixed;
  Stream stream;
} KeptList;

typedef struct {
  JoinScratch scratch;
  Slicer slicer;
  Placements found;
  const Settings *settings;
  Profile *profile;
  int list_room[2][2]; // by colour and side, as are the lists; 1 unless the caller raises it
  KeptList lists[2][2][MOST_KEPT_LISTS];
  uint64_t uses;
  Buffer small_entries, entries;
} Dense;

void dense_start(Dense *dense, const Settings *settings, Profile *profile);
void dense_forget(Dense *dense);  // the lists
void dense_release(Dense *dense); // the lists and their memory; it can be used again

size_t tally_stride(uint32_t streamed_cells);

// The tally lasts until the next call. NQ_MISMATCH means that it could not be counted exactly.
nq_status dense_count(Dense *dense, Colour colour, const SmallBoard boards[2], Alignment alignment,
                      const Poll *poll, Tally *tally);

#endif
