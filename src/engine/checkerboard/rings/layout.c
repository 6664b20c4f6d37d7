#include "engine/checkerboard/rings/layout.h"

// A005318 in the OEIS.
static const uint32_t STEPS[MOST_HALF] = {0,  1,   2,   4,   7,    13,   24,   44,
                                          84, 161, 309, 594, 1164, 2284, 4484, 8807};

Layout layout_make(const Axis *axis, uint32_t required, uint32_t forbidden) {
  const int width = axis->partner_width;
  Layout layout = {.required = required,
                   .forbidden = forbidden,
                   .free_queens = axis->partner_queens - bit_count(required)};
  for (int turn = 0; turn < width; turn++) {
    const int line = from_middle(width, turn);
    if ((required | forbidden) >> line & 1)
      continue;
    layout.steps[line] = STEPS[layout.free_count];
    layout.free_lines[layout.free_count++] = line;
  }
  if (required & forbidden || layout.free_queens < 0 || layout.free_queens > layout.free_count)
    return layout;
  layout.span = 1;
  for (int i = layout.free_count - layout.free_queens; i < layout.free_count; i++)
    layout.span += STEPS[i];
  return layout;
}

uint32_t layout_sets(const Layout *layout, uint16_t *sets) {
  uint32_t count = 0;
  if (layout->span == 0)
    return 0;
  FOR_EACH_SET(chosen, layout->free_count, layout->free_queens) {
    uint32_t set = layout->required;
    for (uint32_t rest = chosen; rest; rest &= rest - 1)
      set |= 1U << layout->free_lines[lowest_index(rest)];
    sets[count++] = (uint16_t)set;
  }
  return count;
}
