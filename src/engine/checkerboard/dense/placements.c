#include "engine/checkerboard/dense/placements.h"

#include "base/invariant.h"

enum { POLLED_ROWS_LEFT = 6 };

// Marks the way to `set` from each of its subsets. A subset that was marked before has had its own
// subsets seen to.
static void lead_to(uint16_t *next, uint32_t set) {
  for (uint32_t rest = set; rest; rest &= rest - 1) {
    const uint32_t column = lowest_bit(rest), part = set ^ column;
    const bool seen = next[part] != 0;
    next[part] |= (uint16_t)column;
    if (!seen)
      lead_to(next, part);
  }
}

typedef struct {
  Placements *found;
  const bool *slides;
  const Poll *poll;
  int queens, rows[MOST_HALF];
  nq_status status;
} Search;

// For a row's worth of placements more.
static bool make_room(Search *search) {
  Placements *found = search->found;
  const size_t bytes = (found->count + MOST_HALF) * sizeof(Placement);
  if (bytes > found->buffer.bytes && !buffer_extend(&found->buffer, bytes))
    search->status = NQ_NO_MEMORY;
  found->items = found->buffer.memory;
  return search->status == NQ_OK;
}

ALWAYS_INLINE uint32_t open_columns(const Search *search, int depth, Placement placement,
                                    uint32_t columns) {
  const int row = search->rows[depth];
  return search->found->next[columns] &
         ~(uint32_t)(placement.diagonals >> row | placement.diagonals >> (FALLING_BASE - row));
}

ALWAYS_INLINE Placement with_queen(const Search *search, int depth, Placement placement,
                                   int column) {
  const int row = search->rows[depth];
  const uint64_t diagonals = UINT64_C(1) << row | UINT64_C(1) << (FALLING_BASE - row);
  return (Placement){placement.diagonals | diagonals << column,
                     placement.squares | (uint64_t)column << 4 * depth};
}

ALWAYS_INLINE void fill_last_row(Search *search, int depth, Placement placement, uint32_t columns) {
  Placements *found = search->found;
  if (!make_room(search))
    return;
  Placement *out = found->items + found->count;
  for (uint32_t open = open_columns(search, depth, placement, columns); open; open &= open - 1) {
    const uint64_t cell = search->found->next[columns | lowest_bit(open)];
    *out = with_queen(search, depth, placement, lowest_index(open));
    out->diagonals |= (uint64_t)search->slides[cell] << SLIDES_LEFT;
    out++->squares |= cell << 4 * MOST_QUEENS;
    found->cell_lengths[cell]++;
  }
  found->count = (size_t)(out - found->items);
}

static void fill_rows(Search *search, int depth, Placement placement, uint32_t columns) {
  const int left = search->queens - depth;
  if (search->status || (left == POLLED_ROWS_LEFT && poll_stop(search->poll))) {
    search->status = search->status ? search->status : NQ_CANCELLED;
    return;
  }
  for (uint32_t open = open_columns(search, depth, placement, columns); open; open &= open - 1) {
    const Placement more = with_queen(search, depth, placement, lowest_index(open));
    if (left == 2)
      fill_last_row(search, depth + 1, more, columns | lowest_bit(open));
    else
      fill_rows(search, depth + 1, more, columns | lowest_bit(open));
  }
}

nq_status placements_find(Placements *found, uint32_t rows, const Cells *cells, const Poll *poll) {
  INVARIANT(bit_count(rows) <= MOST_QUEENS && cells->count > 0);
  Search search = {.found = found, .slides = cells->slides, .poll = poll};
  for (; rows; rows &= rows - 1)
    search.rows[search.queens++] = lowest_index(rows);
  memset(found->next, 0, sizeof *found->next << cells->width);
  for (uint32_t cell = 0; cell < cells->count; cell++) {
    INVARIANT(bit_count(cells->sets[cell]) == search.queens);
    lead_to(found->next, cells->sets[cell]);
    found->next[cells->sets[cell]] = (uint16_t)cell;
    found->cell_lengths[cell] = 0;
  }
  found->count = 0;
  if (!make_room(&search))
    return search.status;
  if (search.queens == 0) { // there is one way to place nothing
    found->items[found->count++] = (Placement){0};
    found->cell_lengths[0] = 1;
  } else if (search.queens == 1) {
    fill_last_row(&search, 0, (Placement){0}, 0);
  } else {
    fill_rows(&search, 0, (Placement){0}, 0);
  }
  return search.status;
}
