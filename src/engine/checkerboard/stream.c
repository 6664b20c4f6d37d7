#include "engine/checkerboard/stream.h"

enum { ITEMS_A_POLL = 1 << 17 };

// An odd number of cache lines, so that the diagonals' bitmaps do not compete for the same sets.
static size_t bitmap_words_for(size_t count, bool sparse) {
  return sparse ? (divide_up(count, SLICE_LANES) | 1) * BLOCK_WORDS : 0;
}

size_t stream_bytes(size_t count, uint32_t cells, int queens, bool sparse) {
  return 64 * bitmap_words_for(count, sparse) * sizeof(uint64_t) + cells * sizeof(CellRun) +
         count * (size_t)(tables_for(queens) + sparse) * sizeof(uint16_t);
}

// The bitmaps, seen as one matrix for each 512 placements: entry d of each lies in bitmap d.
static uint64_t *matrix_entry(const Stream *stream, size_t matrix, size_t entry) {
  return stream->bitmaps + entry * stream->bitmap_words + matrix * BLOCK_WORDS;
}

static void transpose_in_place(const Stream *stream, size_t at) {
  BitMatrix matrix;
  for (size_t entry = 0; entry < 64; entry++)
    memcpy(matrix[entry], matrix_entry(stream, at, entry), sizeof matrix[entry]);
  matrix_transpose(matrix);
  for (size_t entry = 0; entry < 64; entry++)
    memcpy(matrix_entry(stream, at, entry), matrix[entry], sizeof matrix[entry]);
}

static void write_probe(const Stream *stream, Placement item, uint16_t *probe) {
  const unsigned width = (unsigned)stream->width;
  // The cell's bits lie past any row's, and a missing second row reads as column 0.
  for (unsigned table = 0; table < (unsigned)stream->tables; table++) {
    const unsigned first = item.squares >> 8 * table & 15, second = item.squares >> (8 * table + 4) & 15;
    probe[table] = (uint16_t)(((table * width + second) * width + first) * BLOCK_WORDS);
  }
}

nq_status stream_make(Stream *stream, const Placements *found, uint32_t rows, const CellMap *map,
                      bool sparse, const Poll *poll) {
  stream->bitmaps = buffer_reserve(&stream->buffer,
                                   stream_bytes(found->count, map->cells, bit_count(rows), sparse));
  if (!stream->bitmaps)
    return NQ_NO_MEMORY;
  stream->rows = rows;
  stream->width = map->width;
  stream->tables = tables_for(bit_count(rows));
  stream->count = found->count;
  stream->bitmap_words = bitmap_words_for(found->count, sparse);
  stream->runs = (CellRun *)(stream->bitmaps + 64 * stream->bitmap_words);
  stream->probes = (uint16_t *)(stream->runs + map->cells);
  memset(stream->bitmaps, 0, 64 * stream->bitmap_words * sizeof(uint64_t));

  // The sparse probe takes the cells in their own order, and so reads the other tally in order.
  uint16_t order[MOST_HALF_SETS];
  uint32_t next[MOST_HALF_SETS], placed = 0;
  stream->run_count = sparse ? map->cells : cells_by_length(found, map->cells, order);
  for (uint32_t i = 0; i < stream->run_count; i++) {
    const uint32_t cell = sparse ? i : order[i];
    stream->runs[i] = (CellRun){found->cell_lengths[cell], cell};
    next[cell] = placed;
    placed += found->cell_lengths[cell];
  }

  for (size_t i = 0; i < found->count; i++) {
    const Placement item = found->items[i];
    // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): a cell with an item has a run
    const size_t at = next[cell_of(item)]++;
    uint16_t *probe = stream->probes + at * (size_t)(stream->tables + sparse);
    write_probe(stream, item, probe);
    if (sparse) {
      probe[stream->tables] = (uint16_t)cell_of(item);
      matrix_entry(stream, at / SLICE_LANES, at % 64)[at / 64 % BLOCK_WORDS] =
          item.diagonals | UINT64_C(1) << LANE_IN_USE;
    }
    if ((i + 1) % ITEMS_A_POLL == 0 && poll_stop(poll))
      return NQ_CANCELLED;
  }
  for (size_t matrix = 0; matrix < stream->bitmap_words / BLOCK_WORDS; matrix++)
    transpose_in_place(stream, matrix);
  return NQ_OK;
}
