// The streamed side of a join: placements on the odd columns, as lookups into a slice's pair
// tables.
#ifndef ENGINE_CHECKERBOARD_STREAM_H
#define ENGINE_CHECKERBOARD_STREAM_H

#include "engine/checkerboard/buffer.h"
#include "engine/checkerboard/matrix.h"
#include "engine/checkerboard/placements.h"

enum { MOST_TABLES = MOST_QUEENS / 2 };

// A table serves two rows, and has a block for each two columns. With no rows there is one entry.
static inline int tables_for(int queens) {
  return queens ? (queens + 1) / 2 : 1;
}

typedef struct {
  uint32_t rows;
  int width, tables;
  size_t count;
  // For each placement: the word at which its entry begins in each table, then, if the
  // stream is for the sparse probe, its cell.
  uint16_t *probes;
  // Dense: the probes are in the order of their cells, and cell c's begin at starts[c].
  uint32_t *starts;
  uint32_t cells;
  // For each diagonal, `bitmap_words` with a bit for each placement that holds it.
  uint64_t *bitmaps;
  size_t bitmap_words;
  uint64_t *shared; // for each block of the bitmaps, the diagonals that all its placements hold
  Buffer buffer;
} Stream;

size_t stream_bytes(size_t count, uint32_t cells, int queens, bool sparse);

// For the dense tally `cached_cells` is 0. For the sparse join it is how many streamed cells' parts
// of the tally fit the cache together.
nq_status stream_make(Stream *stream, const Placements *found, uint32_t rows, const CellMap *map,
                      size_t cached_cells, const Poll *poll);

#endif
