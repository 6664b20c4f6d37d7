// The streamed side of a join: a list as lookups into a slice's pair tables, cell after cell.
#ifndef ENGINE_CHECKERBOARD_DENSE_STREAM_H
#define ENGINE_CHECKERBOARD_DENSE_STREAM_H

#include "engine/checkerboard/dense/matrix.h"
#include "engine/checkerboard/dense/placements.h"

#include <endian.h>

enum { MOST_TABLES = MOST_QUEENS / 2, BATCH_CELLS = 16 };

// A table serves two rows, and has a block for each two columns. With no rows there is one entry.
static inline int tables_for(int queens) {
  return queens ? (queens + 1) / 2 : 1;
}

// Three lookups take the room of four, so that finding them needs no multiplication.
static inline size_t lookups_stride(int tables) {
  return tables == 3 ? 4 : (size_t)tables;
}

typedef struct {
  uint32_t rows, cells;
  int width, tables;
  size_t count;
  // For each placement, the word at which its entry begins in each table. They are little-endian,
  // so that several can be read as one number.
  uint16_t *lookups;
  uint32_t *starts; // the first placement of each cell, and then BATCH_CELLS times `count`
  // For each diagonal, `bitmap_words` with a bit for each placement that holds it.
  uint64_t *bitmaps;
  size_t bitmap_words;
  Buffer buffer;
} Stream;

size_t stream_bytes(size_t count, uint32_t cells, int queens);
nq_status stream_make(Stream *stream, const Placements *found, uint32_t rows, const Cells *cells,
                      nq_kernel kernel, const Poll *poll);

#endif
