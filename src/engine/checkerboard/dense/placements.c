#include "engine/checkerboard/dense/placements.h"

#include "base/error.h"

enum { POLLED_ROWS_LEFT = 6, PLACEMENTS_AT_A_TIME = 512 };

// Marks the way to `set` from each of its subsets. A subset that was marked before has had its own
// subsets seen to.
static void lead_to(uint16_t *next, uint32_t set) {
  for (uint32_t rest = set; rest; rest &= rest - 1) {
    const uint32_t column = lowest_bit(rest), subset = set ^ column;
    const bool seen = next[subset] != 0;
    next[subset] |= (uint16_t)column;
    if (!seen)
      lead_to(next, subset);
  }
}

typedef struct {
  Placements *found;
  const uint16_t *barred;
  const Poll *poll;
  int queens, rows[MOST_QUEENS];
  nq_status status;
} ListSearch;

// The queens so far.
typedef struct {
  Placement placement;
  uint64_t diagonals;
  uint32_t columns;
} Partial;

// For a row's worth of placements more.
static bool make_room(ListSearch *search) {
  Placements *found = search->found;
  if ((found->count + MOST_HALF) * sizeof(Placement) > found->buffer.bytes &&
      !buffer_extend(&found->buffer, (found->count + PLACEMENTS_AT_A_TIME) * sizeof(Placement)))
    search->status = NQ_NO_MEMORY;
  found->items = found->buffer.memory;
  return search->status == NQ_OK;
}

ALWAYS_INLINE uint32_t open_columns(const ListSearch *search, int depth, Partial partial) {
  const int row = search->rows[depth];
  const uint64_t attacked = partial.diagonals >> row | partial.diagonals >> (FALLING_BASE - row);
  return search->found->next[partial.columns] & ~((uint32_t)attacked | search->barred[depth]);
}

ALWAYS_INLINE Partial with_queen(const ListSearch *search, int depth, Partial partial, int column) {
  return (Partial){partial.placement | (Placement)column << 4 * depth,
                   partial.diagonals | diagonals_through(search->rows[depth], column),
                   partial.columns | 1U << column};
}

ALWAYS_INLINE void fill_last_row(ListSearch *search, int depth, Partial partial) {
  Placements *found = search->found;
  if (!make_room(search))
    return;
  Placement *out = found->items + found->count;
  for (uint32_t open = open_columns(search, depth, partial); open; open &= open - 1) {
    const Partial whole = with_queen(search, depth, partial, lowest_index(open));
    const Placement cell = found->next[whole.columns];
    *out++ = whole.placement | cell << CELL_SHIFT;
    found->cell_lengths[cell]++;
  }
  found->count = (size_t)(out - found->items);
}

// The partial placement comes in its fields, which go in registers.
static void fill_rows(ListSearch *search, int depth, Placement placement, uint64_t diagonals,
                      uint32_t columns) {
  const Partial partial = {placement, diagonals, columns};
  const int left = search->queens - depth;
  if (search->status || (left == POLLED_ROWS_LEFT && poll_stop(search->poll))) {
    search->status = search->status ? search->status : NQ_CANCELLED;
    return;
  }
  for (uint32_t open = open_columns(search, depth, partial); open; open &= open - 1) {
    const Partial more = with_queen(search, depth, partial, lowest_index(open));
    if (left == 2)
      fill_last_row(search, depth + 1, more);
    else
      fill_rows(search, depth + 1, more.placement, more.diagonals, more.columns);
  }
}

nq_status placements_find(Placements *found, const SmallBoard *board, const Poll *poll) {
  const Cells *cells = board->cells;
  INVARIANT(bit_count(board->rows) <= MOST_QUEENS && cells->count > 0);
  ListSearch search = {.found = found, .barred = board->barred, .poll = poll};
  for (uint32_t rows = board->rows; rows; rows &= rows - 1)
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
    found->items[found->count++] = 0;
    found->cell_lengths[0] = 1;
  } else if (search.queens == 1) {
    fill_last_row(&search, 0, (Partial){0});
  } else {
    fill_rows(&search, 0, 0, 0, 0);
  }
  return search.status;
}
