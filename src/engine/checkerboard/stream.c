#include "engine/checkerboard/stream.h"

enum { ITEMS_A_POLL = 1 << 17, MOST_KEYS = 1 << 14, FEWEST_A_KEY = 8 };

// An odd number of cache lines, so that the diagonals' bitmaps do not compete for the same sets.
static size_t bitmap_words_for(size_t count) {
  return (divide_up(count + 1, SLICE_LANES) | 1) * BLOCK_WORDS;
}

size_t stream_bytes(size_t count, uint32_t cells, int queens, bool sparse) {
  const size_t words = bitmap_words_for(count);
  return (64 * words + words / BLOCK_WORDS) * sizeof(uint64_t) + (cells + 1) * sizeof(uint32_t) +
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
  uint64_t shared = UINT64_MAX;
  for (size_t entry = 0; entry < 64; entry++)
    for (size_t word = 0; word < BLOCK_WORDS; word++)
      shared &= matrix[entry][word];
  stream->shared[at] = shared;
  matrix_transpose(matrix);
  for (size_t entry = 0; entry < 64; entry++)
    memcpy(matrix_entry(stream, at, entry), matrix[entry], sizeof matrix[entry]);
}

// Each byte of a placement's squares holds the columns of one table's two rows. A missing second
// row reads as column 0.
typedef struct {
  uint16_t of_pair[256], table_words;
  int tables;
} Offsets;

static void find_offsets(const Stream *stream, Offsets *offsets) {
  for (int pair = 0; pair < 256; pair++)
    offsets->of_pair[pair] = (uint16_t)((pair / 16 * stream->width + pair % 16) * BLOCK_WORDS);
  offsets->table_words = (uint16_t)(stream->width * stream->width * BLOCK_WORDS);
  offsets->tables = stream->tables;
}

ALWAYS_INLINE void write_probe(const Offsets *offsets, uint64_t squares, uint16_t *probe) {
  for (int table = 0; table < offsets->tables; table++, squares >>= 8)
    probe[table] = (uint16_t)(offsets->of_pair[squares & 255] + table * offsets->table_words);
}

// Sorts first by a range of cells, whose part of the tally fits the cache. Then it sorts by
// the most central diagonals, so that the sieve strikes out whole blocks at a time.
typedef struct {
  int cell_shift, bits, rising_from, falling_from; // `bits` of each direction
} SortKey;

static SortKey choose_key(const Stream *stream, uint32_t cells, size_t cached_cells) {
  SortKey key = {.cell_shift = highest_index(cached_cells)};
  const size_t ranges = ((cells - 1) >> key.cell_shift) + 1;
  while (ranges << 2 * (key.bits + 1) <= LESSER(stream->count / FEWEST_A_KEY, MOST_KEYS))
    key.bits++;
  int row_sum = 0;
  for (uint32_t rows = stream->rows; rows; rows &= rows - 1)
    row_sum += lowest_index(rows);
  const int twice_row = 2 * row_sum / GREATER(bit_count(stream->rows), 1);
  key.rising_from = GREATER(0, (twice_row + stream->width - key.bits + 1) / 2);
  key.falling_from = (2 * FALLING_BASE - twice_row + stream->width - key.bits) / 2;
  return key;
}

ALWAYS_INLINE size_t key_of(SortKey key, Placement item) {
  const uint64_t mask = low_bits(key.bits);
  return ((size_t)cell_of(item) >> key.cell_shift << key.bits |
          (item.diagonals >> key.rising_from & mask))
             << key.bits |
         (item.diagonals >> key.falling_from & mask);
}

// A counting sort. The dense tally's key is the cell alone.
static nq_status lay_out(Stream *stream, const Placements *found, SortKey key, bool with_cells,
                         const Poll *poll) {
  const size_t keys = (size_t)(((stream->cells - 1) >> key.cell_shift) + 1) << 2 * key.bits;
  uint32_t next[MOST_KEYS + 1];
  memset(next, 0, (keys + 1) * sizeof *next);
  if (with_cells)
    for (size_t i = 0; i < found->count; i++)
      next[key_of(key, found->items[i]) + 1]++;
  else
    memcpy(next + 1, found->cell_lengths, keys * sizeof *next);
  for (size_t i = 0; i < keys; i++)
    next[i + 1] += next[i];
  if (!with_cells)
    memcpy(stream->starts, next, (keys + 1) * sizeof *next);

  Offsets offsets;
  find_offsets(stream, &offsets);
  for (size_t i = 0; i < found->count; i++) {
    const Placement item = found->items[i];
    const size_t at = next[key_of(key, item)]++;
    uint16_t *probe = stream->probes + at * (size_t)(offsets.tables + with_cells);
    write_probe(&offsets, item.squares, probe);
    if (with_cells)
      probe[offsets.tables] = (uint16_t)cell_of(item);
    matrix_entry(stream, at / SLICE_LANES, at % 64)[at / 64 % BLOCK_WORDS] =
        item.diagonals | UINT64_C(1) << LANE_IN_USE;
    if ((i + 1) % ITEMS_A_POLL == 0 && poll_stop(poll))
      return NQ_CANCELLED;
  }
  for (size_t matrix = 0; matrix < stream->bitmap_words / BLOCK_WORDS; matrix++)
    transpose_in_place(stream, matrix);
  return NQ_OK;
}

nq_status stream_make(Stream *stream, const Placements *found, uint32_t rows, const CellMap *map,
                      size_t cached_cells, const Poll *poll) {
  const bool sparse = cached_cells > 0;
  stream->bitmaps = buffer_reserve(&stream->buffer,
                                   stream_bytes(found->count, map->cells, bit_count(rows), sparse));
  if (!stream->bitmaps)
    return NQ_NO_MEMORY;
  stream->rows = rows;
  stream->width = map->width;
  stream->tables = tables_for(bit_count(rows));
  stream->count = found->count;
  stream->cells = map->cells;
  stream->bitmap_words = bitmap_words_for(found->count);
  stream->shared = stream->bitmaps + 64 * stream->bitmap_words;
  stream->starts = (uint32_t *)(stream->shared + stream->bitmap_words / BLOCK_WORDS);
  stream->probes = (uint16_t *)(stream->starts + map->cells + 1);
  memset(stream->bitmaps, 0, 64 * stream->bitmap_words * sizeof(uint64_t));
  return lay_out(stream, found,
                 sparse ? choose_key(stream, map->cells, cached_cells) : (SortKey){0}, sparse,
                 poll);
}
