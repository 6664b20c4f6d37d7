#include "engine/checkerboard/placements.h"

#include "base/bits.h"

#include <stdlib.h>
#include <string.h>

enum { POLLED_ROWS_LEFT = 6, FIRST_ROOM = 1 << 10 };

// Marks the way to `set` from each of its subsets. A subset that was marked before has had its own
// subsets seen to.
static void lead_to(CellMap *map, uint32_t set) {
  for (uint32_t rest = set; rest; rest &= rest - 1) {
    const uint32_t column = lowest_bit(rest), part = set ^ column;
    const bool seen = map->next[part] != 0;
    map->next[part] |= (uint16_t)column;
    if (!seen)
      lead_to(map, part);
  }
}

void cell_map_make(CellMap *map, const ColumnSets *columns, int width, bool complement,
                   bool slides) {
  map->complement = complement;
  const uint32_t flip = complement ? low_bits(width) : 0;
  map->width = width;
  map->cells = columns->count;
  memset(map->next, 0, sizeof(uint16_t) << width);
  for (uint32_t cell = 0; cell < columns->count; cell++) {
    const uint32_t set = columns->sets[cell] ^ flip;
    lead_to(map, set);
    map->next[set] = (uint16_t)cell;
  }
  for (uint32_t cell = 0; cell < columns->count; cell++) {
    const uint32_t set = columns->sets[cell] ^ flip, moved = map->next[set >> 1];
    const bool kept = slides && set % 2 == 0 && set > 0 && moved < columns->count &&
                      (columns->sets[moved] ^ flip) == set >> 1;
    map->slid[cell] = (uint16_t)(kept ? moved : NO_CELL);
  }
}

typedef struct {
  Placements *found;
  const uint16_t *next, *slid;
  const Poll *poll;
  int queens, rows[MOST_HALF];
  nq_status status;
} Search;

static bool grow(Search *search) {
  Placements *found = search->found;
  const size_t room = found->room + found->room / 8 + FIRST_ROOM;
  Placement *items = realloc(found->items, room * sizeof *items);
  if (!items) {
    search->status = NQ_NO_MEMORY;
    return false;
  }
  found->items = items;
  found->room = room;
  return true;
}

ALWAYS_INLINE uint32_t open_columns(const Search *search, int depth, Placement placement,
                                    uint32_t columns) {
  const int row = search->rows[depth];
  return search->next[columns] &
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
  if (found->count + MOST_HALF > found->room && !grow(search))
    return;
  Placement *out = found->items + found->count;
  for (uint32_t open = open_columns(search, depth, placement, columns); open; open &= open - 1) {
    const uint64_t cell = search->next[columns | lowest_bit(open)];
    *out = with_queen(search, depth, placement, lowest_index(open));
    out->diagonals |= (uint64_t)(search->slid[cell] != NO_CELL) << SLIDES_LEFT;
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

nq_status placements_find(Placements *found, uint32_t rows, const CellMap *map, const Poll *poll) {
  Search search = {.found = found, .next = map->next, .slid = map->slid, .poll = poll};
  for (; rows; rows &= rows - 1)
    search.rows[search.queens++] = lowest_index(rows);
  found->count = 0;
  memset(found->cell_lengths, 0, map->cells * sizeof *found->cell_lengths);
  if (found->room == 0 && !grow(&search))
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
