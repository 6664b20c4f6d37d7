#include "engine/checkerboard/dense/stream.h"

enum { ITEMS_A_POLL = 1 << 17 };

// An odd number of cache lines, so that the diagonals' bitmaps do not compete for the same sets.
static size_t bitmap_words_for(size_t count) {
  return (divide_up(count + 1, SLICE_LANES) | 1) * BLOCK_WORDS;
}

// Whole cache lines, so that no placement's lookups, which come next, straddle two.
static size_t starts_room(uint32_t cells) {
  return round_up(cells + BATCH_CELLS, CACHE_LINE / sizeof(uint32_t));
}

size_t stream_bytes(size_t count, uint32_t cells, int queens) {
  return 64 * bitmap_words_for(count) * sizeof(uint64_t) + starts_room(cells) * sizeof(uint32_t) +
         count * lookups_stride(tables_for(queens)) * sizeof(uint16_t);
}

// The bitmaps, seen as one matrix for each 512 placements: entry d of each lies in bitmap d.
static uint64_t *matrix_entry(const Stream *stream, size_t matrix, size_t entry) {
  return stream->bitmaps + entry * stream->bitmap_words + matrix * BLOCK_WORDS;
}

static void transpose_in_place(const Stream *stream, size_t at, nq_kernel kernel) {
  _Alignas(64) BitMatrix matrix;
  for (size_t entry = 0; entry < 64; entry++)
    memcpy(matrix[entry], matrix_entry(stream, at, entry), sizeof matrix[entry]);
  matrix_transpose(matrix, kernel);
  for (size_t entry = 0; entry < 64; entry++)
    memcpy(matrix_entry(stream, at, entry), matrix[entry], sizeof matrix[entry]);
}

// Each byte of a placement's squares holds the columns of one table's two rows. A missing second
// row reads as column 0.
static void write_lookups(const Stream *stream, uint64_t squares, uint16_t *lookups) {
  const uint64_t width = (uint64_t)stream->width;
  for (uint64_t table = 0; table < (uint64_t)stream->tables; table++, squares >>= 8)
    lookups[table] = htole16(
        (uint16_t)(((table * width + squares / 16 % 16) * width + squares % 16) * BLOCK_WORDS));
}

// A counting sort by cell.
static nq_status lay_out(const Stream *stream, const Placements *found, nq_kernel kernel,
                         const Poll *poll) {
  uint32_t next[MOST_HALF_SETS];
  stream->starts[0] = 0;
  for (uint32_t cell = 0; cell < stream->cells; cell++) {
    next[cell] = stream->starts[cell];
    stream->starts[cell + 1] = next[cell] + found->cell_lengths[cell];
  }
  for (uint32_t i = 1; i < BATCH_CELLS; i++)
    stream->starts[stream->cells + i] = stream->starts[stream->cells];
  for (size_t i = 0; i < found->count; i++) {
    const Placement item = found->items[i];
    const size_t at = next[cell_of(item)]++; // NOLINT(clang-analyzer-core.*): every cell is set
    write_lookups(stream, item.squares, stream->lookups + at * lookups_stride(stream->tables));
    matrix_entry(stream, at / SLICE_LANES, at % 64)[at / 64 % BLOCK_WORDS] =
        item.diagonals | UINT64_C(1) << LANE_IN_USE;
    if ((i + 1) % ITEMS_A_POLL == 0 && poll_stop(poll))
      return NQ_CANCELLED;
  }
  for (size_t matrix = 0; matrix < stream->bitmap_words / BLOCK_WORDS; matrix++)
    transpose_in_place(stream, matrix, kernel);
  return NQ_OK;
}

nq_status stream_make(Stream *stream, const Placements *found, uint32_t rows, const Cells *cells,
                      nq_kernel kernel, const Poll *poll) {
  stream->bitmaps =
      buffer_reserve(&stream->buffer, stream_bytes(found->count, cells->count, bit_count(rows)));
  if (!stream->bitmaps)
    return NQ_NO_MEMORY;
  stream->rows = rows;
  stream->width = cells->width;
  stream->tables = tables_for(bit_count(rows));
  stream->count = found->count;
  stream->cells = cells->count;
  stream->bitmap_words = bitmap_words_for(found->count);
  stream->starts = (uint32_t *)(stream->bitmaps + 64 * stream->bitmap_words);
  stream->lookups = (uint16_t *)(stream->starts + starts_room(cells->count));
  memset(stream->bitmaps, 0, 64 * stream->bitmap_words * sizeof(uint64_t));
  return lay_out(stream, found, kernel, poll);
}
