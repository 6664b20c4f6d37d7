#include "engine/checkerboard/laps/images.h"

#include "base/invariant.h"

enum { NONE = UINT16_MAX };

// Where one of the unit's sets leads. The others go by their places in the unit's list.
typedef struct {
  uint16_t cell;     // in the join, or NONE if it is left out
  uint16_t reversed; // rev
  uint16_t moved;    // its image by its own rule, or where it slides; NONE if it has neither
} Link;

static int compare_sets(const void *first, const void *second) {
  return *(const uint16_t *)first - *(const uint16_t *)second;
}

static uint16_t place_of(const ColumnSets *columns, uint32_t set) {
  const uint16_t key = (uint16_t)set;
  const uint16_t *found = bsearch(&key, columns->sets, columns->count, sizeof key, compare_sets);
  return found ? (uint16_t)(found - columns->sets) : NONE;
}

// `flip` turns the heavy colour's sets into this colour's.
static void link_reflections(const ColumnSets *columns, int parity, int width, uint32_t flip,
                             Link *links) {
  for (uint32_t i = 0; i < columns->count; i++) {
    const uint32_t set = columns->sets[i] ^ flip, reversed = reverse_bits(set, width);
    const uint32_t image = parity == EVEN ? reversed << 1 : reversed >> 1;
    const bool left_out = (parity == EVEN ? set : reversed) % 2 == 0 && set > image;
    links[i] = (Link){left_out ? NONE : 0, place_of(columns, reversed ^ flip),
                      left_out ? place_of(columns, image ^ flip) : NONE};
    INVARIANT(links[i].reversed != NONE && left_out == (links[i].moved != NONE));
  }
}

static void link_slides(const ColumnSets *columns, uint32_t flip, Link *links) {
  for (uint32_t i = 0; i < columns->count; i++) {
    const uint32_t set = columns->sets[i] ^ flip;
    links[i] = (Link){0, NONE, set > 0 && set % 2 == 0 ? place_of(columns, set >> 1 ^ flip) : NONE};
  }
}

static void list_cells(const ColumnSets *columns, int width, uint32_t flip, Link *links,
                       Cells *cells) {
  cells->width = width;
  cells->count = 0;
  for (uint32_t i = 0; i < columns->count; i++) {
    if (links[i].cell == NONE)
      continue;
    links[i].cell = (uint16_t)cells->count;
    cells->slides[cells->count] = links[i].moved != NONE;
    cells->sets[cells->count++] = (uint16_t)(columns->sets[i] ^ flip);
  }
}

// Two reflections in turn make a slide, always the same way, so this ends at the board's edge.
static uint32_t source_of(const Link *evens, const Link *odds, Link even, Link odd, size_t stride) {
  for (;;) {
    if (even.cell == NONE) {
      even = evens[even.moved];
      odd = odds[odd.reversed];
    } else if (odd.cell == NONE) {
      even = evens[even.reversed];
      odd = odds[odd.moved];
    } else if (even.moved != NONE && odd.moved != NONE) {
      even = evens[even.moved];
      odd = odds[odd.moved];
    } else {
      return (uint32_t)(even.cell * stride + odd.cell);
    }
  }
}

bool images_make(Images *images, const ClassPlan *plan, Colour colour,
                 const ColumnSets columns[2]) {
  const uint32_t evens = columns[EVEN].count, odds = columns[ODD].count;
  const size_t entries = (size_t)evens * odds;
  images->sources =
      buffer_reserve(&images->buffer, entries * sizeof(uint32_t) + (evens + odds) * sizeof(Link));
  if (!images->sources)
    return false;
  Link *const links[2] = {(Link *)(images->sources + entries),
                          (Link *)(images->sources + entries) + evens};
  for (int parity = EVEN; parity <= ODD; parity++) {
    const int width = plan->kind.width[parity];
    const uint32_t flip = colour == LIGHT ? low_bits(width) : 0;
    if (plan->version >= 2 && plan->kind.n % 2 == 0)
      link_reflections(&columns[parity], parity, width, flip, links[parity]);
    else
      link_slides(&columns[parity], flip, links[parity]);
    list_cells(&columns[parity], width, flip, links[parity], &images->joined[parity]);
  }
  const size_t stride = tally_stride(images->joined[ODD].count);
  uint32_t *source = images->sources;
  for (uint32_t even = 0; even < evens; even++)
    for (uint32_t odd = 0; odd < odds; odd++)
      *source++ = source_of(links[EVEN], links[ODD], links[EVEN][even], links[ODD][odd], stride);
  return true;
}
