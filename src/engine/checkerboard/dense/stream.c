#include "engine/checkerboard/dense/lists.h"

size_t stream_bytes(size_t count, uint32_t cells, int queens) {
  return (cells + 1 + (size_t)words_for(queens) * (count + WORDS_OVERRUN)) * sizeof(uint32_t);
}

// A counting sort by cell. Each cell is filled from its end, which leaves its start behind.
nq_status stream_make(Stream *stream, const Placements *found, const SmallBoard *board) {
  const Cells *cells = board->cells;
  const int queens = bit_count(board->rows);
  uint32_t *starts =
      buffer_reserve(&stream->buffer, stream_bytes(found->count, cells->count, queens));
  if (!starts)
    return NQ_NO_MEMORY;
  uint32_t *first = starts + cells->count + 1;
  uint32_t *second = words_for(queens) == 2 ? first + found->count + WORDS_OVERRUN : first;
  *stream = (Stream){.rows = board->rows,
                     .cells = cells->count,
                     .first_sliding = cells->count - cells->sliding,
                     .width = cells->width,
                     .count = found->count,
                     .words = {first, second},
                     .starts = starts,
                     .buffer = stream->buffer};
  for (uint32_t cell = 0, end = 0; cell < cells->count; cell++)
    starts[cell] = end += found->cell_lengths[cell];
  starts[cells->count] = (uint32_t)found->count;
  for (const Placement *item = found->items; item < found->items + found->count; item++) {
    const uint32_t at = --starts[cell_of(*item)];
    second[at] = (uint16_t)(*item >> 32);
    first[at] = (uint32_t)*item;
  }
  return NQ_OK;
}
