#include "engine/checkerboard/laps/laps.h"

#include "base/error.h"

enum { NONE = UINT16_MAX };

// Where one of the unit's sets leads. The others go by their places in the unit's list.
typedef struct {
  uint16_t cell;     // in the join, or NONE if it is left out
  uint16_t reversed; // rev
  uint16_t moved;    // its image by its own rule, or where it slides; NONE if it has neither
  bool listed;       // its row has a recipe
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
                      left_out ? place_of(columns, image ^ flip) : NONE, false};
    INVARIANT(links[i].reversed != NONE && left_out == (links[i].moved != NONE));
  }
}

static void link_slides(const ColumnSets *columns, uint32_t flip, Link *links) {
  for (uint32_t i = 0; i < columns->count; i++) {
    const uint32_t set = columns->sets[i] ^ flip;
    links[i] =
        (Link){0, NONE, set > 0 && set % 2 == 0 ? place_of(columns, set >> 1 ^ flip) : NONE, false};
  }
}

static bool slides(Link link) {
  return link.cell != NONE && link.moved != NONE;
}

static void list_cells(const ColumnSets *columns, int width, uint32_t flip, Link *links,
                       Cells *cells) {
  cells->width = width;
  cells->count = cells->sliding = 0;
  for (int sliding = 0; sliding < 2; sliding++) {
    for (uint32_t i = 0; i < columns->count; i++) {
      if (links[i].cell == NONE || slides(links[i]) != sliding)
        continue;
      links[i].cell = (uint16_t)cells->count;
      cells->sets[cells->count++] = (uint16_t)(columns->sets[i] ^ flip);
      cells->sliding += slides(links[i]);
    }
  }
}

static void list_picks(Images *images, const Link *odds) {
  const uint32_t own = images->joined[ODD].count;
  for (uint32_t i = 0; i < images->odds; i++) {
    const Link odd = odds[i];
    for (RowKind kind = 0; kind < ROW_KINDS; kind++)
      images->picks[kind][i] = odd.cell;
    images->picks[ONLY_IMAGES][i] = (uint16_t)(own + odd.reversed);
    if (slides(odd)) {
      images->picks[IMAGES_IN_TABLE][i] = (uint16_t)(own + odd.moved);
    } else if (odd.cell == NONE) {
      images->picks[IMAGES_IN_TALLY][i] = (uint16_t)(own + odds[odd.moved].cell);
      images->picks[IMAGES_IN_TABLE][i] = (uint16_t)(own + odds[odd.moved].reversed);
    }
  }
}

static RowRecipe recipe_for(const Link *evens, uint16_t row) {
  const Link even = evens[row];
  if (even.moved != NONE)
    return (RowRecipe){row, even.cell, even.moved, slides(even) ? IMAGES_IN_TABLE : ONLY_IMAGES};
  if (even.reversed == NONE)
    return (RowRecipe){row, even.cell, NONE, NO_IMAGES};
  const Link reversed = evens[even.reversed];
  return reversed.cell != NONE ? (RowRecipe){row, even.cell, reversed.cell, IMAGES_IN_TALLY}
                               : (RowRecipe){row, even.cell, reversed.moved, IMAGES_IN_TABLE};
}

// Two reflections in turn make a slide, always the same way, so this ends at the board's edge.
static RowRecipe *list_recipe(Link *evens, uint16_t row, RowRecipe *next) {
  if (evens[row].listed)
    return next;
  const RowRecipe recipe = recipe_for(evens, row);
  if (recipe.kind >= IMAGES_IN_TABLE)
    next = list_recipe(evens, recipe.images, next);
  evens[row].listed = true;
  *next = recipe;
  return next + 1;
}

bool images_make(Images *images, const ClassPlan *plan, Colour colour,
                 const ColumnSets columns[2]) {
  const uint32_t evens = images->evens = columns[EVEN].count;
  const uint32_t odds = images->odds = columns[ODD].count;
  images->recipes =
      buffer_reserve(&images->buffer, evens * sizeof(RowRecipe) + (evens + odds) * sizeof(Link) +
                                          ROW_KINDS * odds * sizeof(uint16_t));
  if (!images->recipes)
    return false;
  Link *const links[2] = {(Link *)(images->recipes + evens),
                          (Link *)(images->recipes + evens) + evens};
  for (RowKind kind = 0; kind < ROW_KINDS; kind++)
    images->picks[kind] = (uint16_t *)(links[ODD] + odds) + kind * odds;
  for (int parity = EVEN; parity <= ODD; parity++) {
    const int width = plan->kind.width[parity];
    const uint32_t flip = colour == LIGHT ? low_bits(width) : 0;
    if (plan->version >= 2 && plan->kind.n % 2 == 0)
      link_reflections(&columns[parity], parity, width, flip, links[parity]);
    else
      link_slides(&columns[parity], flip, links[parity]);
    list_cells(&columns[parity], width, flip, links[parity], &images->joined[parity]);
  }
  list_picks(images, links[ODD]);
  RowRecipe *next = images->recipes;
  for (uint32_t row = 0; row < evens; row++)
    next = list_recipe(links[EVEN], (uint16_t)row, next);
  return true;
}

void images_spread(const Images *images, const uint16_t *tally, size_t stride, uint16_t *table) {
  const size_t own = images->joined[ODD].count, odds = images->odds;
  uint16_t both[2 * MOST_HALF_SETS];
  for (const RowRecipe *recipe = images->recipes; recipe < images->recipes + images->evens;
       recipe++) {
    if (recipe->kind != ONLY_IMAGES)
      memcpy(both, tally + recipe->own * stride, own * sizeof *both);
    if (recipe->kind == IMAGES_IN_TALLY)
      memcpy(both + own, tally + recipe->images * stride, own * sizeof *both);
    else if (recipe->kind != NO_IMAGES)
      memcpy(both + own, table + recipe->images * table_stride(odds), odds * sizeof *both);
    const uint16_t *restrict picks = images->picks[recipe->kind];
    uint16_t *restrict row = table + recipe->row * table_stride(odds);
#pragma GCC unroll 4
    for (size_t i = 0; i < odds; i++)
      row[i] = both[picks[i]]; // NOLINT(clang-analyzer-core.*): the picks are of what was copied
  }
}
