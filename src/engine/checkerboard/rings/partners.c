#include "engine/checkerboard/rings/partners.h"

#include "base/error.h"

// The signature has the required rows, and as many of the outermost as it takes for a band of the
// weights to fit the cache.
static void order_rows(Partners *partners, size_t band_bytes) {
  const Layout *rows = &partners->layouts[ROWS];
  const int required = bit_count(rows->required);
  size_t bytes = binomial(rows->free_count, rows->free_queens) * partners->weights.stride *
                 sizeof *partners->weights.narrow;
  const int most_outer = LESSER(MOST_SIGNATURE_ROWS - required, rows->free_count);
  INVARIANT(required <= MOST_SIGNATURE_ROWS);
  int outer = 0;
  for (; bytes > band_bytes && outer < most_outer; bytes /= 2)
    outer++;
  partners->signature_rows = required + outer;
  for (int i = 0; i < rows->free_count; i++)
    partners->row_order[partners->row_count++] = rows->free_lines[i];
  for (uint32_t rest = rows->required; rest; rest &= rest - 1)
    partners->row_order[partners->row_count++] = lowest_index(rest);
  partners->least_signature = low_bits(required) << outer;
}

static void list_squares(Partners *partners) {
  uint32_t later_rows = 0;
  for (int i = partners->row_count; i-- > 0;) {
    const int row = partners->row_order[i];
    const uint32_t row_place =
        partners->layouts[ROWS].steps[row] * (uint32_t)partners->weights.stride;
    later_rows |= 1U << (ROWS_SHIFT + row);
    for (int column = 0; column < partners->widths[COLUMNS]; column++)
      partners->squares[i][column] =
          (Square){.lines = 1U << (ROWS_SHIFT + row) | 1U << column,
                   .diagonals = 1U << (row + column) / 2 | 1U << (16 + (column - row + 15) / 2),
                   .place = row_place + partners->layouts[COLUMNS].steps[column],
                   .barred = later_rows | 1U << column};
  }
}

void partners_prepare(Partners *partners, size_t band_bytes) {
  order_rows(partners, band_bytes);
  list_squares(partners);
}

static void release_fragments(Fragments *fragments) {
  buffer_release(&fragments->lines);
  buffer_release(&fragments->places);
  buffer_release(&fragments->diagonals);
}

void chunk_release(Chunk *chunk) {
  release_fragments(&chunk->fragments);
  for (int size = 0; size <= MOST_QUEENS; size++)
    release_fragments(&chunk->growing[size]);
  buffer_release(&chunk->bounds);
  *chunk = (Chunk){0};
}
