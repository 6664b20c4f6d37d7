// The streamed side of a join: a list's columns, cell after cell.
#ifndef ENGINE_CHECKERBOARD_DENSE_STREAM_H
#define ENGINE_CHECKERBOARD_DENSE_STREAM_H

#include "engine/checkerboard/dense/placements.h"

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
