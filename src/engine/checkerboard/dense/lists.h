// The two sides of a join: the fixed list, in slices of 512 placements, and the stream, which has
// its placements' columns cell after cell.
#ifndef ENGINE_CHECKERBOARD_DENSE_LISTS_H
#define ENGINE_CHECKERBOARD_DENSE_LISTS_H

#include "engine/checkerboard/dense/placements.h"

enum {
  SLICE_LANES = 512,
  BLOCK_WORDS = SLICE_LANES / 64,
  BUNDLE_LANES = 4, // half a byte
  SLICE_BUNDLES = SLICE_LANES / BUNDLE_LANES,
  LANE_IN_USE = 63, // a bit that no diagonal takes
  LONGEST_PATH = 11
};

// A slice: for each diagonal, a bit for each placement that holds it. Word w of an entry is for
// lanes 64 w to 64 w + 63. A matrix must be aligned to 64 bytes.
typedef uint64_t BitMatrix[64][BLOCK_WORDS];

// Diagonals that every placement of a slice holds. Neighbouring slices' paths begin alike.
typedef struct {
  uint8_t length, diagonals[LONGEST_PATH];
} Path;

// A "bundle" is neighbouring lanes that are of one cell, and whose hits are tallied together.
typedef struct {
  size_t placements, slice_count;
  size_t first_sliding; // the slices from here on have the sliding cells
  size_t bundle_lanes;  // 1 or BUNDLE_LANES
  BitMatrix *slices;
  Path *paths;
  uint16_t *cells; // of each bundle, slice after slice
  Buffer buffer;
} Fixed;

size_t fixed_bytes(size_t placements, uint32_t cells, size_t bundle_lanes);

// Set `bundle_lanes` first. This spoils the list that was found, and needs as much again in
// `sorted`. `transpose` is the kernel's.
nq_status fixed_make(Fixed *fixed, Placements *found, const SmallBoard *board, Buffer *sorted,
                     int cover_reach, void (*transpose)(BitMatrix), const Poll *poll);

enum {
  QUEENS_A_WORD = 8,
  WORDS_OVERRUN = 64 // that a kernel may read or write past the end of a list of words
};

static inline int words_for(int queens) {
  return queens > QUEENS_A_WORD ? 2 : 1;
}

typedef struct {
  uint32_t rows, cells, first_sliding;
  int width;
  size_t count;
  uint32_t *words[2]; // each placement's first eight columns, and its others if it has more
  uint32_t *starts;   // the first placement of each cell, and then `count`
  Buffer buffer;
} Stream;

size_t stream_bytes(size_t count, uint32_t cells, int queens);
nq_status stream_make(Stream *stream, const Placements *found, const SmallBoard *board);

#endif
